# recursion confuses me, TA said a stack is ok
from threeInARowBoard import BLUE, EMPTY, WHITE

def broken(text):
    most = len(text) // 2
    return text.count("B") > most or text.count("W") > most or "BBB" in text or "WWW" in text

def anyBroken(board):
    for k in range(board.size):
        if broken(board.getRow(k)) or broken(board.getColumn(k)):
            return True
    return False

def nextHole(board):
    for a in range(board.size):
        for b in range(board.size):
            if board.getCell(a, b) == EMPTY:
                return a, b

def findSolution(board):
    history = []   # cells I have filled, newest last
    stuck = False
    while True:
        if not stuck:
            hole = nextHole(board)
            if hole is None:
                if not anyBroken(board):
                    return True
                stuck = True
                continue
            a, b = hole
            board.setCell(a, b, BLUE)
            history.append((a, b))
        else:
            if len(history) == 0:
                return False
            a, b = history[-1]
            if board.getCell(a, b) == WHITE:
                # used up both colors, go back more
                board.setCell(a, b, EMPTY)
                continue
            board.setCell(a, b, WHITE)
        stuck = broken(board.getRow(a)) or broken(board.getColumn(b))
