"""Backtracking."""


class Searcher:
    """Completes a board in place."""

    def __init__(self, board) -> None:
        self.board = board

    def candidates(self, row: int, col: int) -> RingQueue:
        """The digits that fit a cell."""
        waiting = RingQueue(9)
        for digit in range(1, 10):
            if self.board.fits(row, col, digit):
                waiting.enqueue(digit)
        return waiting

    def solve(self) -> bool:
        """Find the first open cell and work on it."""
        for index in range(81):
            row, col = divmod(index, 9)
            if self.board.is_open(row, col):
                return self.try_cell(row, col)
        return True

    def try_cell(self, row: int, col: int) -> bool:
        """Try each candidate in turn."""
        waiting = self.candidates(row, col)
        while len(waiting) > 0:
            self.board.put(row, col, waiting.dequeue())
            if self.solve():
                return True
            self.board.erase(row, col)
        return False
