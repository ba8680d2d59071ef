from threeInARowBoard import BLUE, EMPTY, WHITE, Board
import random

def lineIsFine(l):
    return not ("BBB" in l or "WWW" in l or l.count("B") > len(l)/2 or l.count("W") > len(l)/2)

def clear(board):
    for r in range(board.size):
        for c in range(board.size):
            if not board.isGiven(r, c):
                board.setCell(r, c, EMPTY)

def attempt(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                colors = [BLUE, WHITE]
                random.shuffle(colors)
                board.setCell(r, c, colors[0])
                if not (lineIsFine(board.getRow(r)) and lineIsFine(board.getColumn(c))):
                    board.setCell(r, c, colors[1])
                if not (lineIsFine(board.getRow(r)) and lineIsFine(board.getColumn(c))):
                    return False
    return True

def findSolution(board: Board) -> bool:
    for t in range(200):
        if attempt(board):
            return True
        clear(board)   # backtrack
    return False
