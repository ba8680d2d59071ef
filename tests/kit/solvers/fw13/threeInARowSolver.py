from threeInARowBoard import BLUE, EMPTY, WHITE
from checks import lineOk, wholeBoardOk


def locate(board):
    for row in range(board.size):
        for column, cell in enumerate(board.getRow(row)):
            if cell == EMPTY:
                return True, row, column
    return False, 0, 0


def findSolution(board):
    anyLeft, row, column = locate(board)
    if not anyLeft:
        return wholeBoardOk(board)
    for color in (WHITE, BLUE):
        board.setCell(row, column, color)
        rowOk = lineOk(board.getRow(row))
        columnOk = lineOk(board.getColumn(column))
        if rowOk and columnOk and findSolution(board):
            return True
    board.setCell(row, column, EMPTY)
    return False
