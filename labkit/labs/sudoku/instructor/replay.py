"""Recording the Sudoku lab's `Solver`, unchanged, through cells that note what is done to them."""

import argparse
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from labkit.errors import KitError
from labkit.paths import find_puzzle
from labkit.replay.commands import lab_of_puzzle, present, watch
from labkit.replay.page import CUT_OFF, MAX_STEPS, Replay
from sudoku import Board, CandidateSet, Cell, InvalidPuzzle, LinkedList, Reader, Solver, Validator


class _Enough(Exception):
    """The page can hold no more steps."""


class _WatchedCell(Cell):
    """Stands in for a cell, and reports each change to it."""

    def __init__(self, cell: Cell, report: Callable[[int], None]) -> None:
        self._cell = cell
        self._report = report

    def candidates(self) -> CandidateSet:
        return self._cell.candidates()

    def place(self, digit: int) -> None:
        self._report(self._cell.index * 10 + digit)
        self._cell.place(digit)

    def clear(self) -> None:
        self._report(self._cell.index * 10)
        self._cell.clear()


class _WatchedBoard(Board):
    def __init__(self, digits: str) -> None:
        super().__init__(digits)
        self.writes: list[int] = []

    def open_cells(self) -> LinkedList[Cell]:
        return LinkedList(_WatchedCell(cell, self._report) for cell in super().open_cells())

    def _report(self, write: int) -> None:
        if len(self.writes) == MAX_STEPS:
            raise _Enough
        self.writes.append(write)


def record_sudoku(path: Path) -> Replay:
    """Return the replay of the lab's search on the puzzle in a file. Raises KitError."""
    try:
        grids = list(islice(Reader(path), 2))
        if len(grids) != 1:
            raise KitError(
                f"{path} holds {'several puzzles' if grids else 'no puzzle'}; give it one"
            )
        digits = Validator().check(grids[0])
    except InvalidPuzzle as error:
        raise KitError(f"invalid: {error}") from None
    board = _WatchedBoard(digits)
    try:
        solved = Solver(board).solve()
        ending = (
            "Solved: no cell is open." if solved else "No solution: the first call returns False."
        )
    except _Enough:
        solved, ending = False, CUT_OFF
    subtitle = "Depth-first search: the tree exists only in the pattern of calls"
    tone = "good" if solved else "plain"
    return Replay(path.name, subtitle, "0123456789", digits, ending, tone, board.writes)


def watch_either(arguments: argparse.Namespace) -> int:
    """Replay a search on a board or on a Sudoku, whichever the file holds."""
    if arguments.solver or lab_of_puzzle(find_puzzle(arguments.file)).name != "sudoku":
        return watch(arguments)
    return present(record_sudoku(find_puzzle(arguments.file)), arguments)
