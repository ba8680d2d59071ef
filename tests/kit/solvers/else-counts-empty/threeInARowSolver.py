# CS 112 lab 7
# section 004
from threeInARowBoard import *

def rowOK(board, r):
    b = 0
    w = 0
    for c in range(0, board.size):
        if board.getCell(r, c) == BLUE:
            b = b + 1
        else:
            w = w + 1
    if b > board.size / 2 or w > board.size / 2:
        return False
    for c in range(0, board.size - 2):
        if board.getCell(r, c) != EMPTY:
            if board.getCell(r, c) == board.getCell(r, c+1) and board.getCell(r, c) == board.getCell(r, c+2):
                return False
    return True

# same thing but for columns
def colOK(board, c):
    b = 0
    w = 0
    for r in range(0, board.size):
        if board.getCell(r, c) == BLUE:
            b = b + 1
        elif board.getCell(r, c) == WHITE:
            w = w + 1
    if b > board.size / 2 or w > board.size / 2:
        return False
    for r in range(0, board.size - 2):
        if board.getCell(r, c) != EMPTY:
            if board.getCell(r, c) == board.getCell(r+1, c) and board.getCell(r, c) == board.getCell(r+2, c):
                return False
    return True

def findSolution(board):
    x = -1
    y = -1
    for i in range(0, board.size):
        for j in range(0, board.size):
            if board.getCell(i, j) == EMPTY and x == -1:
                x = i
                y = j
    if x == -1:
        good = True
        for i in range(0, board.size):
            if rowOK(board, i) == False or colOK(board, i) == False:
                good = False
        return good
    board.setCell(x, y, BLUE)
    if rowOK(board, x) == True and colOK(board, y) == True:
        if findSolution(board) == True:
            return True
    board.setCell(x, y, WHITE)
    if rowOK(board, x) == True and colOK(board, y) == True:
        if findSolution(board) == True:
            return True
    board.setCell(x, y, EMPTY)
    return False
