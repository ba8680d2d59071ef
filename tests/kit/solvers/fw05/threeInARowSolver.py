from threeInARowBoard import *


def valid(s):
    h = len(s) // 2
    return s.count(BLUE) <= h and s.count(WHITE) <= h and s.find("BBB") == -1 and s.find("WWW") == -1


def helper(board, row, col):
    if row == board.size:
        for k in range(board.size):
            if not (valid(board.getRow(k)) and valid(board.getColumn(k))):
                return False
        return True

    if col == board.size - 1:
        nextRow, nextCol = row + 1, 0
    else:
        nextRow, nextCol = row, col + 1

    if board.isGiven(row, col):
        return helper(board, nextRow, nextCol)

    for choice in [BLUE, WHITE]:
        board.setCell(row, col, choice)
        if valid(board.getRow(row)) and valid(board.getColumn(col)):
            if helper(board, nextRow, nextCol):
                return True
    board.setCell(row, col, EMPTY)
    return False


def findSolution(board):
    helper(board, 0, 0)
