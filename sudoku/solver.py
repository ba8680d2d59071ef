"""The lab's search: depth first, over a tree that exists only in the pattern of calls."""

from collections.abc import Callable

from .board import Board, Cell
from .linked_list import LinkedList

PROGRESS_EVERY = 100_000


class Solver:
    """Solves a board by backtracking: open cells in row-major order, digits upward."""

    def __init__(self, board: Board, on_progress: Callable[[int], None] | None = None) -> None:
        """Prepare to solve a board.

        `on_progress` is called with the count after every 100,000 placements. It may raise
        an exception to end the search, which leaves the board partly filled.
        """
        self.board = board
        """The board that `solve` fills in."""
        self.placements = 0
        """How many digits have been placed, counting those that were removed again."""
        self._on_progress = on_progress

    def solve(self) -> bool:
        """Fill the board in place and return True, or return False and leave it as it was."""
        return self._search(self.board.open_cells())

    def _search(self, open_cells: LinkedList[Cell]) -> bool:
        """Fill the open cells. On False, they and their list are as they were before the call."""
        if not open_cells:
            return True
        cell = open_cells.pop()  # 1. Take the first open cell.
        for digit in cell.candidates():  # 2. Work out its candidates.
            self._place(cell, digit)  # 3. Place each in turn, recurse, and remove it.
            if self._search(open_cells):
                return True
            cell.clear()
        open_cells.push(cell)
        return False  # 4. No candidate is left.

    def _place(self, cell: Cell, digit: int) -> None:
        """Put a digit in a cell, and count the work."""
        cell.place(digit)
        self.placements += 1
        if self._on_progress and self.placements % PROGRESS_EVERY == 0:
            self._on_progress(self.placements)

    def __repr__(self) -> str:
        """@public Return the call that would make this solver."""
        return f"Solver({self.board!r})"
