"""One failing trace under study: what can be read from it, and experiments on the same puzzle."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from labkit.running.runs import Runner
from labkit.running.trace import Call, Place, Trace

EXPERIMENTS = 50
CALLS_IN_EXPERIMENTS = 60_000  # in all, so that a long trace gets fewer of them
SAMPLE_SIZE, SAMPLE_PLACEMENTS = 6, 80


@dataclass
class Lead:
    """The first wrong step. The first FILE:LINE in its sentences is the best guess at the place."""

    evidence: list[str]
    step: int
    call: Call | None = None
    cells: Iterable[int] = field(default_factory=list)
    reason: str = ""  # leads with the same reason are one fault, wherever they point


class Inquiry:
    """A trace with calls, the solution of its puzzle if one is known, and the way to run again."""

    def __init__(self, runner: Runner, trace: Trace, answer: str | None) -> None:
        self.runner = runner
        self.trace = trace
        self.answer = answer
        self.rules = runner.lab.rules(len(trace.start))
        self.root = trace.calls[0] if trace.calls else None
        self._experiments = min(EXPERIMENTS, CALLS_IN_EXPERIMENTS // (len(trace.calls) + 1))

    def forced(self, call: Call, result: str, onward: bool = False) -> Trace | None:
        """Return the run in which a call returns this, or None if no more can be afforded.

        With `onward`, so do all later calls of the same function.
        """
        self._experiments -= 1
        if self._experiments < 0:
            return None
        force = {call.number: result} | ({~call.number: result} if onward else {})
        most = self.trace.placements + 100
        return self.runner.lab.trace(self.runner, self.trace.start, most, True, force)

    @cached_property
    def sample(self) -> Trace:
        """The start of a search of a blank grid, which shows what each helper is for."""
        size = max(self.rules.size, SAMPLE_SIZE)
        blank = [self.rules.empty * size] * size
        return self.runner.lab.trace(self.runner, blank, SAMPLE_PLACEMENTS, calls=True)

    @cached_property
    def passing(self) -> dict[Place, str]:
        """What each function returns to let the search go on, where the sample shows that."""
        latest: dict[Place, str] = {}
        seen: dict[Place, list[str]] = {}
        calls = in_order_of_return(self.sample)[::-1]
        fewest_empty = self.sample.cells_at(0).count(self.rules.empty) - 1
        for step, cells in enumerate(self.sample.grids()):
            if cells.count(self.rules.empty) < fewest_empty:  # it has built on a placement
                fewest_empty -= 1
                while calls and (calls[-1].last_step or 0) < step:
                    call = calls.pop()
                    latest[call.defined] = call.result
                for function, result in latest.items():
                    seen.setdefault(function, []).append(result)
                latest.clear()
        return {
            f: results[0] for f, results in seen.items() if results[1:] and len(set(results)) == 1
        }

    @cached_property
    def returned(self) -> list[Call]:
        """The calls that returned, in the order that they did: each before its caller."""
        return in_order_of_return(self.trace)

    @cached_property
    def _recursive(self) -> set[Place]:
        """The functions through which the search calls itself."""
        found: set[Place] = set()
        for call in self.trace.calls:
            if call.defined not in found:
                callers = list(zip(range(5), call.stack(), strict=False))[1:]
                if any(caller.defined == call.defined for _, caller in callers):
                    found.add(call.defined)
        writers = {
            c.defined for site in self.trace.sites[:50] if site.call for c in site.call.stack()
        }
        return found & writers or found

    def is_search(self, call: Call) -> bool:
        """Return whether a call is the search itself, and not a helper of it."""
        return call is self.root or call.defined in self._recursive

    def searcher(self, call: Call | None) -> Call | None:
        """Return the call of the search that this call works for."""
        stack = list(call.stack()) if call else []
        recursive = (one for one in stack if one.defined in self._recursive)
        busy = (one for one in stack if one.last_step is None or one.last_step > one.first_step + 2)
        answering = (one for one in stack if one.result in ("True", "False"))
        return next(recursive, None) or next(busy, None) or next(answering, None) or self.root

    def writer(self, step: int) -> Call | None:
        """Return the call that made the write which led to a step."""
        return self.trace.sites[step - 1].call if 0 < step <= len(self.trace.sites) else None

    def write(self, step: int, where: bool = True) -> str:
        """Return "placed B in row 0, column 2 at FILE:LINE", or "emptied ..."."""
        cell, symbol = self.trace.writes[step - 1]
        name = self.rules.cell_name(cell)
        words = f"emptied {name}" if symbol == self.rules.empty else f"placed {symbol} in {name}"
        place = self.trace.sites[step - 1].place if step <= len(self.trace.sites) else Place()
        return f"{words} at {place}" if where and place.file else words

    def origin(self) -> Call | None:
        """Return the innermost call of the search whose result was handed up as the answer."""
        call = self.root
        while call and call.result:
            alike = [c for c in call.children if c.result == call.result]
            alike = [c for c in alike if c.last_step == call.last_step]
            alike = [c for c in alike if self.is_search(c) or c.last_step != c.first_step]
            if not alike:
                return call
            call = alike[-1]
        return None

    def line_given(self, call: Call) -> str:
        """Return the argument of a call that spells a whole unit's symbols, or ""."""
        return next(lines_given(call, self.rules.symbols, self.rules.size), "")

    def returning(self, call: Call) -> str:
        """Return "f(x) returned False at FILE:LINE", or that it ran off its end."""
        source = self.runner.submission.line(*call.returned_at)
        is_plain = call.function != "<lambda>" and not call.yields
        if call.result == "None" and is_plain and not re.search(r"\b(return|None)\b", source):
            return f"{call} ended after {call.returned_at}, and so gave None"
        verb = "gave" if call.yields else "returned"
        return f"{call} {verb} {call.result} at {call.returned_at}"


def in_order_of_return(trace: Trace) -> list[Call]:
    """Return the calls that returned."""
    order, waiting = [], [call for call in trace.calls if call.parent is None]
    while waiting:
        order.append(call := waiting.pop())
        waiting += call.children
    return [call for call in reversed(order) if call.result]


def lines_given(call: Call, symbols: str, size: int) -> Iterator[str]:
    """Yield each argument, be it a string, a list or an object, that spells a unit's symbols."""
    for argument in call.arguments:
        text = re.sub(r"^\w+\(|[\s,'\"()\[\]]", "", argument)
        if len(text) == size and not text.strip(symbols):
            yield text


def opposites(result: str) -> list[str]:
    """Return the results that would give the other verdict, if this result can be a verdict."""
    if result in ("True", "False"):
        return [str(result == "False")]
    if result in ("None", "0", "''", "[]"):
        return [{"0": "1", "''": "'x'", "[]": "[0]"}.get(result, "True")]
    if result.isdigit():
        return ["0"]
    return ["''", "None"] if re.fullmatch(r"'.*[a-z].*'", result) else []
