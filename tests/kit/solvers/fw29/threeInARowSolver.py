import random
from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def rowsRight(board):
    for i in range(board.size):
        row = board.getRow(i)
        if row.count("B") != row.count("W"):
            return False
        if "BBB" in row or "WWW" in row:
            return False
    return True


def findSolution(board: Board) -> bool:
    tries = 0
    while tries < 200:
        for i in range(board.size):
            for j in range(board.size):
                if board.isGiven(i, j) == False:
                    board.setCell(i, j, random.choice([BLUE, WHITE]))
        if rowsRight(board):
            return True
        tries = tries + 1
    print("could not solve")
    return False
