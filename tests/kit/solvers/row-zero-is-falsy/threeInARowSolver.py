import re
from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def viable(line):
    if re.search("B{3}|W{3}", line):
        return False
    blues = line.count(BLUE)
    whites = line.count(WHITE)
    return 2 * blues <= len(line) and 2 * whites <= len(line)


def complete(line):
    return viable(line) and line.count(BLUE) == line.count(WHITE)


def isSolution(board):
    for i in range(board.size):
        if not (complete(board.getRow(i)) and complete(board.getColumn(i))):
            return False
    return True


def nextCell(board):
    # goes down the columns
    for c in range(board.size):
        for r in range(board.size):
            if board.getCell(r, c) == EMPTY:
                return r, c
    return None, None


def tryColor(board, r, c, color):
    board.setCell(r, c, color)
    if viable(board.getRow(r)) and viable(board.getColumn(c)):
        return findSolution(board)
    return False


def findSolution(board: Board) -> bool:
    r, c = nextCell(board)
    if not r:
        return isSolution(board)
    if tryColor(board, r, c, BLUE) or tryColor(board, r, c, WHITE):
        return True
    board.setCell(r, c, EMPTY)
    return False
