from dataclasses import dataclass

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


class RuleBroken(Exception):
    pass


@dataclass
class Square:
    board: Board
    row: int
    col: int

    def paint(self, color):
        self.board.setCell(self.row, self.col, color)

    def verify(self):
        for line in self.board.getRow(self.row), self.board.getColumn(self.col):
            for color in BLUE, WHITE:
                if 3 * color in line or line.count(color) > self.board.size // 2:
                    raise RuleBroken(line)


def nextSquare(board):
    for n in range(board.size ** 2):
        row, col = divmod(n, board.size)
        if board.getCell(row, col) == EMPTY:
            return Square(board, row, col)
    return None


def findSolution(board):
    square = nextSquare(board)
    if square is None:
        try:
            for i in range(board.size):
                Square(board, i, i).verify()
        except RuleBroken:
            return False
        return True
    for color in BLUE, WHITE:
        square.paint(color)
        try:
            square.verify()
        except RuleBroken:
            continue
        if findSolution(board):
            return True
    square.paint(EMPTY)
    return False
