"""What each of a student's functions is for, as a search of a blank grid shows it."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from labkit.diagnosis.rules import Rules
from labkit.running.trace import Call, Place, Trace


class Roles:
    """Functions are known by where they are defined, since their names tell nothing for sure."""

    def __init__(self, sample: Trace, rules: Rules) -> None:
        self._sample = sample
        self._rules = rules
        self.searching = searching(sample)

    @cached_property
    def passing(self) -> dict[Place, str]:
        """What each function returns to let the search go on, where that is always the same."""
        latest: dict[Place, str] = {}
        seen: dict[Place, list[str]] = {}
        calls = in_order_of_return(self._sample)[::-1]
        fewest_empty = self._rules.size**2 - 1
        for step, cells in enumerate(self._sample.grids()):
            if cells.count(self._rules.empty) < fewest_empty:  # it has built on a placement
                fewest_empty -= 1
                while calls and (calls[-1].last_step or 0) < step:
                    call = calls.pop()
                    latest[call.defined] = call.result
                for function, result in latest.items():
                    seen.setdefault(function, []).append(result)
                latest.clear()
        return {f: found[0] for f, found in seen.items() if found[1:] and len(set(found)) == 1}

    def is_sound(self, call: Call) -> bool:
        """Return whether a call's result is the one by which its function approves."""
        verdicts = list(self.verdicts(call))
        good = {result for result, broken in verdicts if not broken}
        tells_apart = good == {call.result} and any(r != call.result for r, _ in verdicts)
        return tells_apart or self.passing.get(call.defined) == call.result

    def results(self, call: Call) -> set[str]:
        """Return all that a call's function returned. "" stands for raising an exception."""
        ended = (one for one in self._sample.calls if one.last_step is not None)
        return {one.result for one in ended if one.defined == call.defined}

    def verdicts(self, call: Call) -> Iterator[tuple[str, set[str]]]:
        """Yield each result of a call's function, with the rules and units that were broken."""
        for one in self._sample.calls:
            if one.defined == call.defined and one.result:
                if line := line_given(one, self._rules):
                    rules = self._rules.rules
                    yield one.result, {rule.name for rule in rules if re.search(rule.pattern, line)}
                else:
                    yield one.result, self._broken[one.first_step]

    @cached_property
    def _broken(self) -> list[set[str]]:
        along = self._rules.breaches_along("".join(self._sample.start), self._sample.writes)
        return [{w for b in breaches for w in (b.rule, b.unit.kind)} for breaches in [[], *along]]


def searching(trace: Trace) -> set[Place]:
    """Return the functions that call themselves, however indirectly, with writes to follow."""
    writers = {c.defined for site in trace.sites[:50] if site.call for c in site.call.stack()}
    return {
        call.defined
        for call in trace.calls
        if (call.defined in writers or not trace.writes)
        and any(caller.defined == call.defined for caller in islice(call.stack(), 1, 5))
    }


def in_order_of_return(trace: Trace) -> list[Call]:
    """Return the calls that returned, each before its caller."""
    order, waiting = [], [call for call in trace.calls if call.parent is None]
    while waiting:
        order.append(call := waiting.pop())
        waiting += call.children
    return [call for call in reversed(order) if call.result]


def line_given(call: Call, rules: Rules) -> str:
    """Return the argument, be it a string, a list or an object, that spells a unit's symbols."""
    for argument in call.arguments:
        text = re.sub(r"^\w+\(|[\s,'\"()\[\]]", "", argument)
        if len(text) == rules.size and not text.strip(rules.symbols):
            return text
    return ""
