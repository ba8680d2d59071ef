"""What a trace shows a search to do well. Steps are credited by these, in any lab."""

from labkit.diagnosis.rules import Rules
from labkit.running.trace import Trace


def depth(trace: Trace) -> int:
    """Return the most placements that stood on the grid at once."""
    standing: set[int] = set()
    most = 0
    for cell, symbol in trace.writes:
        standing = standing - {cell} if symbol == trace.empty else standing | {cell}
        most = max(most, len(standing))
    return most


def retreat(trace: Trace) -> int:
    """Return the most cells that it came back over, to try another symbol in the cell before."""
    path: list[int] = []  # the cells that it has tried and not come back over, oldest first
    held: dict[int, str] = {}
    built: dict[int, int] = {}  # how many cells it went on by, from each cell's symbol
    most = 0
    for cell, symbol in trace.writes:
        if cell in path:
            del path[path.index(cell) :]
        if symbol == trace.empty:
            continue
        if held.get(cell, symbol) != symbol:
            most = max(most, built[cell])
        path.append(cell)
        held[cell], built[cell] = symbol, 0
        for distance, earlier in enumerate(reversed(path)):
            built[earlier] = max(built[earlier], distance)
    return most


def recursed(trace: Trace, placing: bool = True) -> bool:
    """Return whether a function was called from within itself, with or without a write between."""
    return any(
        caller.defined == call.defined and (caller.first_step < call.first_step or not placing)
        for call in trace.calls
        if call.parent
        for caller in call.parent.stack()
    )


def tried_another(trace: Trace) -> bool:
    """Return whether some cell was given more than one symbol."""
    placements = {write for write in trace.writes if write[1] != trace.empty}
    return len(placements) > len({cell for cell, _ in placements})


def emptied(trace: Trace) -> bool:
    """Return whether it ever emptied a cell."""
    return trace.placements < len(trace.writes)


def skipped(trace: Trace) -> bool:
    """Return whether it gave up on a cell, and built on a later one with that cell still empty."""
    standing: list[int] = []
    given_up, passed_for = -1, -1
    for cell, symbol in trace.writes:
        if cell == passed_for and symbol == trace.empty:  # it only had a look
            passed_for = -1
        if symbol == trace.empty:
            standing, given_up = [other for other in standing if other != cell], cell
            continue
        if passed_for not in (-1, cell):
            return True
        if given_up not in (-1, cell) and cell not in standing:
            passed_for = cell
        standing, given_up = [*standing, cell], -1
    return False


def solved(trace: Trace, rules: Rules) -> bool:
    """Return whether its own writes left a solution on the grid, however the run then ended."""
    return trace.placements > 0 and not rules.faults(trace.cells_at(len(trace.writes)))


def gave_up(trace: Trace) -> bool:
    """Return whether it came to an end, with the answer that there is no solution."""
    return trace.began and not trace.ending and not trace.truthy
