# CS 2 lab - three in a row
from threeInARowBoard import *

def checkRow(board, r):
    blues = 0
    whites = 0
    for c in range(board.size):
        if board.getCell(r, c) == BLUE:
            blues = blues + 1
        elif board.getCell(r, c) == WHITE:
            whites = whites + 1
    if blues > board.size / 2:
        return False
    if whites > board.size / 2:
        return False
    for c in range(board.size - 2):
        x = board.getCell(r, c)
        if x != EMPTY and x == board.getCell(r, c + 1) and x == board.getCell(r, c + 2):
            return False
    return True

# same as checkRow but going down
def checkCol(board, c):
    numB = 0
    numW = 0
    for r in range(board.size):
        if board.getCell(r, c) == BLUE:
            numB = numB + 1
        elif board.getCell(r, c) == WHITE:
            numW = numW + 1
    if numB > board.size / 2:
        return False
    if numW > board.size / 2:
        return False
    for r in range(board.size - 2):
        y = board.getCell(r, c)
        if y != EMPTY and y == board.getCell(r + 1, c) and y == board.getCell(r + 2, c):
            return False
    return True

def checkAll(board):
    good = True
    for i in range(board.size):
        if checkRow(board, i) == False or checkCol(board, i) == False:
            good = False
    return good

def nextSpot(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                return r, c
    return -1, -1

def findSolution(board):
    r, c = nextSpot(board)
    if r == -1:
        return checkAll(board)
    else:
        board.setCell(r, c, BLUE)
        if checkRow(board, r) == True and checkCol(board, c) == True:
            result = findSolution(board)
            if result == True:
                return True
        board.setCell(r, c, WHITE)
        if checkRow(board, r) == True and checkCol(board, c) == True:
            result2 = findSolution(board)
            if result == True:
                return True
        board.setCell(r, c, EMPTY)
        return False
