from threeInARowBoard import BLUE, WHITE, EMPTY, Board
import random

def wrongLines(board):
    total = 0
    for i in range(board.size):
        for s in [board.getRow(i), board.getColumn(i)]:
            if s.count(BLUE) != board.size // 2 or EMPTY in s or "BBB" in s or "WWW" in s:
                total += 1
    return total

def findSolution(board):
    while wrongLines(board) > 0:
        r = random.randrange(board.size)
        c = random.randrange(board.size)
        if not board.isGiven(r, c):
            board.setCell(r, c, random.choice([BLUE, WHITE]))
    return True
