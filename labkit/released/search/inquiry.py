"""One failing trace under study: what can be read from it, and experiments on the same puzzle."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from labkit.released.search.roles import Roles, in_order_of_return, line_given, searching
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
    kind: str = ""  # the headline, if there is a better one than the symptom's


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
    def roles(self) -> Roles:
        """What the student's functions are for."""
        lab, size = self.runner.lab, max(self.rules.size, SAMPLE_SIZE)
        sample = lab.trace(self.runner, [self.rules.empty * size] * size, SAMPLE_PLACEMENTS, True)
        return Roles(sample, lab.rules(size))

    @cached_property
    def returned(self) -> list[Call]:
        """The calls that returned, in the order that they did: each before its caller."""
        return in_order_of_return(self.trace)

    @cached_property
    def _recursive(self) -> set[Place]:
        """The functions through which the search calls itself."""
        return self.roles.searching or searching(self.trace)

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
        return line_given(call, self.rules)

    def other_verdicts(self, call: Call) -> list[str]:
        """Return the results that would give the opposite verdict, if this one can be a verdict."""
        if call.yields or (call.result == "None" and not self._may_be_a_verdict(call)):
            return []
        return opposites(call.result)

    def _may_be_a_verdict(self, call: Call) -> bool:
        """None can stand for no, or for no objection, but not beside a cell or a color."""
        others = self.roles.results(call) - {"None"}
        return all(opposites(result) and not result.isdigit() for result in others)

    def unforceable(self, call: Call) -> bool:
        """Return whether a helper objects by raising or yielding, which no trial run can change."""
        results = self.roles.results(call) | {call.result}
        objects = "" in results or (call.yields and any(result[:1] == "'" for result in results))
        return objects and not self.is_search(call) and call.last_step == call.first_step

    def returning(self, call: Call) -> str:
        """Return "f(x) returned False at FILE:LINE", or that it ran off its end."""
        source = self.runner.submission.line(*call.returned_at)
        if not call.result:
            return f"{call} raised an exception at {call.returned_at}"
        is_plain = call.function != "<lambda>"
        if call.result == "None" and is_plain and not re.search(r"\b(return|yield|None)\b", source):
            return (
                f"{call} ended after {call.returned_at}{', and so gave None' * (not call.yields)}"
            )
        verb = "gave" if call.yields else "returned"
        return f"{call} {verb} {call.result} at {call.returned_at}"


def opposites(result: str) -> list[str]:
    """Return the results that would give the other verdict, if this result can be a verdict."""
    if result in ("True", "False"):
        return [str(result == "False")]
    if result in ("None", "0", "''", "[]"):
        return [{"0": "1", "''": "'x'", "[]": "[0]"}.get(result, "True")]
    if result.isdigit():
        return ["0"]
    return ["''", "None"] if re.fullmatch(r"'.*[a-z].*'", result) else []
