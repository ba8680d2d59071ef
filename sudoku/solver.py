"""The lab's search: depth first, over a tree that exists only in the pattern of calls."""

from collections.abc import Callable

from .board import Board, Cell
from .linked_list import LinkedList

PROGRESS_EVERY = 100_000


class Solver:
    """Solves a board by backtracking: open cells in reading order, digits upward."""

    def __init__(self, board: Board, on_progress: Callable[[int], None] | None = None) -> None:
        """Prepare to solve a board.

        `on_progress` is a function that is called with the count after every 100,000 placements.
        It may raise an exception to end the search, which leaves the board partly filled.
        """
        self.board = board
        self.placements = 0  # every digit placed, even if it was later removed
        self._on_progress = on_progress

    def solve(self) -> bool:
        """Fill the board in place and return True, or return False and leave it as it was."""
        return self._search(self.board.open_cells())

    def _search(self, open_cells: LinkedList) -> bool:
        """Fill the open cells. If that fails, leave the cells and the list as they were."""
        # 1. Take the first open cell. If there is none, the puzzle is solved.
        if len(open_cells) == 0:
            return True
        cell = open_cells.pop()
        # 2. Work out its candidates.
        candidates = cell.candidates()
        # 3. Place each in turn and recurse. If that fails, remove it.
        for digit in candidates:
            self._place(cell, digit)
            if self._search(open_cells):
                return True
            cell.clear()
        # 4. No candidate is left, so the cell goes back to the front of the list.
        open_cells.push(cell)
        return False

    def _place(self, cell: Cell, digit: int) -> None:
        """Put a digit in a cell, and count the work."""
        cell.place(digit)
        self.placements += 1
        if self._on_progress and self.placements % PROGRESS_EVERY == 0:
            self._on_progress(self.placements)
