"""Recording the model answer through cells that note what is done to them.

This is a hundred times faster than following its lines, as must be done with a student's program.
"""

from collections.abc import Callable, Sequence

from labkit.running.trace import Ending, Trace, split_rows
from sudoku import Board, CandidateSet, Cell, LinkedList, Solver


class _Enough(Exception):
    """The trace can hold no more steps."""


class _WatchedCell(Cell):
    """Stands in for a cell, and reports each change to it."""

    def __init__(self, cell: Cell, report: Callable[[int, str], None]) -> None:
        self._cell = cell
        self._report = report

    def candidates(self) -> CandidateSet:
        return self._cell.candidates()

    def place(self, digit: int) -> None:
        self._report(self._cell.index, str(digit))
        self._cell.place(digit)

    def clear(self) -> None:
        self._report(self._cell.index, "0")
        self._cell.clear()


class _WatchedBoard(Board):
    def __init__(self, digits: str, report: Callable[[int, str], None]) -> None:
        super().__init__(digits)
        self._report = report

    def open_cells(self) -> LinkedList:
        return LinkedList(_WatchedCell(cell, self._report) for cell in super().open_cells())


def model_trace(rows: Sequence[str], steps: int) -> Trace:
    """Return the trace of the lab's search on a valid puzzle."""
    trace = Trace(list(rows), list(rows), began=True, empty="0")

    def report(cell: int, digit: str) -> None:
        if len(trace.writes) == steps:
            raise _Enough
        trace.writes.append((cell, digit))

    try:
        trace.truthy = Solver(_WatchedBoard("".join(rows), report)).solve()
        trace.answer = repr(trace.truthy)
    except _Enough:
        trace.ending = Ending("steps")
    trace.rows = split_rows(trace.cells_at(steps), len(rows))
    return trace
