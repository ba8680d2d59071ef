from threeInARowBoard import BLUE, EMPTY, WHITE, Board


class PuzzleSolver:

    # Constructor
    def __init__(self, board):
        self.board = board
        self.size = board.size
        self.limit = board.size

    # Getter for the next open square
    def getNextOpen(self):
        for row in range(self.size):
            for col in range(self.size):
                if self.board.getCell(row, col) == EMPTY:
                    return (row, col)
        return None

    # Checks one row or one column
    def isLegal(self, text):
        if "BBB" in text or "WWW" in text:
            return False
        return text.count(BLUE) <= self.limit and text.count(WHITE) <= self.limit

    # Checks the two lines that go through a square
    def isSafe(self, row, col):
        return self.isLegal(self.board.getRow(row)) and self.isLegal(self.board.getColumn(col))

    # Checks everything
    def isSolved(self):
        for n in range(self.size):
            if not self.isSafe(n, n):
                return False
            else:
                return True

    # Recursive method
    def solve(self):
        square = self.getNextOpen()
        if square is None:
            return self.isSolved()
        row, col = square
        for color in [BLUE, WHITE]:
            self.board.setCell(row, col, color)
            if self.isSafe(row, col):
                if self.solve():
                    return True
        self.board.setCell(row, col, EMPTY)
        return False


def findSolution(board: Board) -> bool:
    mySolver = new PuzzleSolver(board)
    return mySolver.solve()
