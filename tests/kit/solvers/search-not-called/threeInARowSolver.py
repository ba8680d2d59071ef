"""Solver for the three in a row lab (object oriented version)."""

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


class Solver:
    """Holds a board and solves it."""

    def __init__(self, board):
        self.board = board
        self.limit = board.size
        self.colors = [BLUE, WHITE]

    def next_cell(self):
        """Returns the first empty cell."""
        for r in range(self.board.size):
            text = self.board.getRow(r)
            if EMPTY in text:
                return r, text.index(EMPTY)
        return None

    def line_ok(self, text):
        """Returns True if the line breaks no rule."""
        for color in self.colors:
            if text.count(color) > self.limit:
                return False
            if color + color + color in text:
                return False
        return True

    def cell_ok(self, r, c):
        """Checks the row and column of a cell."""
        return self.line_ok(self.board.getRow(r)) and self.line_ok(self.board.getColumn(c))

    def board_ok(self):
        """Checks every line."""
        for i in range(self.board.size):
            if not self.cell_ok(i, i):
                return False
        return True

    def solve(self):
        """Backtracking."""
        cell = self.next_cell()
        if cell is None:
            return self.board_ok()
        r, c = cell
        for color in self.colors:
            self.board.setCell(r, c, color)
            if self.cell_ok(r, c) and self.solve:
                return True
            self.board.setCell(r, c, EMPTY)
        return False


def findSolution(board: Board) -> bool:
    solver = Solver(board)
    return solver.solve()
