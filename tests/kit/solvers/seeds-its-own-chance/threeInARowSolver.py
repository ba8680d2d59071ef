import random
from threeInARowBoard import BLUE, EMPTY, WHITE, Board

random.seed(4)
MAX_STEPS = 400   # was 100

def conflicts(board):
    total = 0
    for i in range(board.size):
        for s in (board.getRow(i), board.getColumn(i)):
            total += s.count("BBB") + s.count("WWW")
            total += abs(s.count("B") - s.count("W"))
    return total

def flip(board, r, c):
    board.setCell(r, c, WHITE if board.getCell(r, c) == BLUE else BLUE)

def findSolution(board):
    free = [(r, c) for r in range(board.size) for c in range(board.size) if not board.isGiven(r, c)]
    for r, c in free:
        board.setCell(r, c, random.choice([BLUE, WHITE]))
    for step in range(MAX_STEPS):
        before = conflicts(board)
        if before == 0:
            return True
        if not free:
            break
        r, c = random.choice(free)
        flip(board, r, c)
        if conflicts(board) > before:
            flip(board, r, c)
    print("gave up at", conflicts(board))
    return False
