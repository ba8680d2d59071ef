"""Object-oriented three-in-a-row solver."""
from itertools import groupby

import threeInARowBoard as tb


class Line:
    def __init__(self, text):
        self.text = text

    @property
    def longest_run(self):
        return max((len(list(g)) for k, g in groupby(self.text) if k != tb.EMPTY), default=0)

    @property
    def viable(self):
        most = max(self.text.count(tb.BLUE), self.text.count(tb.WHITE))
        return self.longest_run < 3 and most <= len(self.text) // 2


class Solver:
    def __init__(self, board):
        self.board = board
        self.span = range(board.size)

    def _blanks(self):
        for col in self.span:
            for row in self.span:
                if self.board.getCell(row, col) == tb.EMPTY:
                    yield row, col

    def _viable_at(self, row, col):
        return Line(self.board.getRow(row)).viable and Line(self.board.getColumn(col)).viable

    def _attempt(self, cell, color):
        self.board.setCell(*cell, color)
        if self._viable_at(*cell) and self.solve():
            return True
        self.board.setCell(*cell, tb.EMPTY)
        return False

    def solve(self):
        cell = next(self._blanks(), None)
        if cell is None:
            return all(self._viable_at(i, i) for i in self.span)
        return self._attempt(cell, tb.BLUE) or self._attempt(cell, tb.WHITE)


def findSolution(board):
    return Solver(board).solve()
