from threeInARowBoard import *


def column(board, c):
    return [board.getCell(r, c) for r in range(board.size)]


def row(board, r):
    return [board.getCell(r, c) for c in range(board.size)]


def check(cells):
    for i in range(len(cells) - 2):
        if cells[i:i + 3] in ("BBB", "WWW"):
            return False
    return cells.count(BLUE) <= len(cells) // 2 and cells.count(WHITE) <= len(cells) // 2


def findSolution(board):
    for r in range(board.size):
        if EMPTY in row(board, r):
            c = row(board, r).index(EMPTY)
            for color in (BLUE, WHITE):
                board.setCell(r, c, color)
                if check(row(board, r)) and check(column(board, c)):
                    if findSolution():
                        return True
            return False
    return all(check(row(board, i)) and check(column(board, i)) for i in range(board.size))
