"""The names of earlier versions. Importing this puts each back where it was."""

import sys
from collections.abc import Callable
from types import GenericAlias

from .. import reader
from ..board import Board, Cell
from ..linked_list import LinkedList
from ..solver import Solver
from . import bit_grid, fast_solver, hand_over, layouts, notation, section
from .bit_grid import BitGrid
from .notation import BREAK, SPACES, TITLE, Notation


class Relay(hand_over.HandOver):
    """A `HandOver` that brings its own search."""

    def solve(self, digits: str) -> str | None:
        """Return the 81 digits of a solution, or None if there is none."""
        return self.run(self._search, digits)

    def _search(self, digits: str, on_progress: Callable[[int], None]) -> str | None:
        board = Board(digits)
        return board.digits() if Solver(board, on_progress).solve() else None


def values_of(line: str) -> str:
    """Return a line's `Notation.values`, TITLE for a title, or "" for a blank or ruled line."""
    read = Notation(line)
    if read.kind == TITLE:
        return TITLE
    return "" if read.kind in BREAK + SPACES else read.values


def find_singles(grid: int, settled: int) -> tuple[int, int]:
    """Return the grid and `settled` as `BitGrid.fill_singles` leaves them."""
    bits = BitGrid(grid, settled)
    bits.fill_singles()
    return bits.candidates, bits.settled


def locked_out(grid: int) -> int:
    """See `BitGrid.locked_out`."""
    return BitGrid(grid).locked_out()


def in_two_candidate_cells(grid: int) -> int:
    """See `BitGrid.in_two_candidate_cells`."""
    return BitGrid(grid).in_two_candidate_cells()


def with_few_places(grid: int, most: int) -> int:
    """See `BitGrid.with_few_places`."""
    return BitGrid(grid).with_few_places(most)


def _cell_repr(cell: Cell) -> str:
    return f"<Cell {cell.index}: {cell.digit or 'open'}>"


def _board_repr(board: Board) -> str:
    return f"Board({board.digits()!r})"


def _board_length(board: Board) -> int:
    return len(board._cells)


def _board_contains(board: Board, cell: object) -> bool:
    return cell in board._cells


def _solver_repr(solver: Solver) -> str:
    return f"Solver({solver.board!r})"


for _owner, _name, _value in (
    (bit_grid, "find_singles", find_singles),
    (bit_grid, "locked_out", locked_out),
    (bit_grid, "in_two_candidate_cells", in_two_candidate_cells),
    (bit_grid, "with_few_places", with_few_places),
    (hand_over, "Relay", Relay),
    (notation, "values_of", values_of),
    (reader, "MAX_LINE", layouts.MAX_LINE),
    (reader, "MAX_ROWS", layouts.MAX_ROWS),
    (LinkedList, "__class_getitem__", classmethod(GenericAlias)),  # for LinkedList[int]
    (Cell, "__repr__", _cell_repr),
    (Board, "__repr__", _board_repr),
    (Board, "__len__", _board_length),
    (Board, "__contains__", _board_contains),
    (Solver, "__repr__", _solver_repr),
):
    setattr(_owner, _name, _value)

_package = __name__.removesuffix(".extras.released")
for _name, _module in (
    ("bit_grid", bit_grid),
    ("fast_solver", fast_solver),
    ("notation", notation),
    ("relay", hand_over),
    ("section", section),
):
    sys.modules[f"{_package}.{_name}"] = _module
    setattr(sys.modules[_package], _name, _module)
