from threeInARowBoard import BLUE, EMPTY, WHITE, Board


class Line:
    def __init__(self, text):
        self.text = text

    def tooMany(self):
        return max(self.text.count(BLUE), self.text.count(WHITE)) > len(self.text) // 2

    def threeAlike(self):
        return BLUE * 3 in self.text or WHITE * 3 in self.text

    def isViable(self):
        return not self.tooMany() and not self.threeAlike()


def findEmpty(board):
    for row in range(board.size):
        for column in range(board.size):
            if board.getCell(row, column) == EMPTY:
                return True, row, column
    return False, 0, 0


def findSolution(board):
    exists, row, column = findEmpty(board)
    if not exists:
        return True
    for color in (BLUE, WHITE):
        board.setCell(row, column, color)
        if Line(board.getRow(row)).isViable() and Line(board.getColumn(column)).isViable():
            if findSolution(board):
                return True
    board.setCell(row, column, EMPTY)
    return False
