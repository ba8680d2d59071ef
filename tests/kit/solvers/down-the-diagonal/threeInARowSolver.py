from threeInARowBoard import *


def viable(line):
    if "BBB" in line or "WWW" in line:
        print("not viable")
    else:
        print("viable")


def solve(board, row, col):
    if row >= board.size:
        return True
    if board.getCell(row, col) == EMPTY:
        board.setCell(row, col, BLUE)
        if not viable(board.getRow(row)):
            board.setCell(row, col, WHITE)
    solve(board, row + 1, col + 1)


def findSolution(board):
    if solve(board, 0, 0):
        return True
    return False
