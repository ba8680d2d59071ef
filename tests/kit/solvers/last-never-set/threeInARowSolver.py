# Three in a row
# I check the board at the start of each call so I only have to write it once

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def hasTriple(line):
    streak = 0
    last = EMPTY
    for ch in line:
        if ch == last:
            streak += 1
        else:
            streak = 1
        if streak == 3 and ch != EMPTY:
            return True
    return False


def tooMany(line):
    most = len(line) // 2
    return line.count(BLUE) > most or line.count(WHITE) > most


def broken(board):
    for i in range(board.size):
        for line in [board.getRow(i), board.getColumn(i)]:
            if hasTriple(line) or tooMany(line):
                return True
    return False


def findSolution(board):
    if broken(board):
        return False
    for y in range(board.size):
        for x in range(board.size):
            if board.getCell(y, x) == EMPTY:
                board.setCell(y, x, BLUE)
                if findSolution(board):
                    return True
                board.setCell(y, x, WHITE)
                if findSolution(board):
                    return True
                board.setCell(x, y, EMPTY)
                return False
    # nothing empty and nothing broken
    return True
