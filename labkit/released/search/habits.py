"""What the writes of a trace show about how it searched."""

from collections.abc import Iterator
from typing import NamedTuple

from labkit.diagnosis.rules import Breach, Rules
from labkit.running.trace import Trace

LEAST_REPEATS = 12  # a search may try a cell twice, but has no cause to do so again and again
LONGEST_CYCLE = 400


class LeftBehind(NamedTuple):
    """A guess that stayed on the grid when the search went on from an earlier cell."""

    cell: int
    placed: int  # the step that made the guess
    step: int  # the step that went on


class InVain(NamedTuple):
    """A placement made while a rule stood broken."""

    breach: Breach
    broken: int  # the step that broke it
    step: int


def backtracked(trace: Trace) -> bool:
    """Return whether it built on a symbol, took all of that back, and then tried another."""
    path: list[int] = []  # the cells that it has filled, oldest first
    built_on: dict[int, str] = {}
    held: dict[int, str] = {}
    for cell, symbol in trace.writes:
        if cell in path:
            path.remove(cell)
        if symbol == trace.empty:
            continue
        if built_on.get(cell, symbol) != symbol:
            return True
        if path:
            built_on[path[-1]] = held[path[-1]]
        path.append(cell)
        held[cell] = symbol
    return False


def left_behind(trace: Trace) -> LeftBehind | None:
    """Return the first guess that was left behind, if one was."""
    path: list[int] = []
    placed: dict[int, int] = {}
    stale: set[int] = set()
    for step, (cell, symbol) in enumerate(trace.writes, start=1):
        stale.discard(cell)
        if cell in path:
            depth = path.index(cell)
            stale.update(path[depth + 1 :])
            del path[depth:]
        if symbol != trace.empty:
            if stale:
                return LeftBehind(min(stale), placed[min(stale)], step)
            path.append(cell)
            placed[cell] = step
    return None


def placements_in_vain(trace: Trace, rules: Rules) -> Iterator[InVain]:
    """Yield each placement that builds on an earlier one which broke a rule."""
    breach, culprit, broken = None, -1, 0
    breaches = rules.breaches_along("".join(trace.start), trace.writes)
    for step, ((cell, symbol), found) in enumerate(zip(trace.writes, breaches, strict=True), 1):
        if cell == culprit:
            breach = None
        if symbol == trace.empty:
            continue
        if breach:
            yield InVain(breach, broken, step)
        else:
            breach, culprit, broken = found[-1] if found else None, cell, step


def searched_past(trace: Trace, rules: Rules) -> InVain | None:
    """Return the first time that it tried a second symbol in a cell while a rule stood broken.

    Filling in forced cells before the next check is not that.
    """
    tried: dict[tuple[int, int], str] = {}
    for found in placements_in_vain(trace, rules):
        cell, symbol = trace.writes[found.step - 1]
        if tried.setdefault((found.broken, cell), symbol) != symbol:
            return found
    return None


def cycle(trace: Trace) -> tuple[int, int, int] | None:
    """Return the step from which the same writes repeat to the end, their number, and how often."""
    writes = trace.writes
    for length in range(1, min(len(writes) // LEAST_REPEATS, LONGEST_CYCLE) + 1):
        first = len(writes) - length
        while first > 0 and writes[first - 1] == writes[first - 1 + length]:
            first -= 1
        if (times := (len(writes) - first) // length) >= LEAST_REPEATS:
            return first, length, times
    return None
