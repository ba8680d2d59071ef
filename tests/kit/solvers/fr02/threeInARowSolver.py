# Lab 6
from threeInARowBoard import *

def checkRow(board, rowNum):
    numBlue = 0
    numWhite = 0
    i = 0
    while i < board.size:
        if board.getCell(rowNum, i) == BLUE:
            numBlue = numBlue + 1
        elif board.getCell(rowNum, i) == WHITE:
            numWhite = numWhite + 1
        if i >= 2 and board.getCell(rowNum, i) != EMPTY:
            if board.getCell(rowNum, i) == board.getCell(rowNum, i - 1):
                if board.getCell(rowNum, i) == board.getCell(rowNum, i - 2):
                    return False
        i = i + 1
    if numBlue > board.size / 2:
        return False
    elif numWhite > board.size / 2:
        return False
    else:
        return True

def checkCol(board, colNum):
    numBlue = 0
    numWhite = 0
    i = 0
    while i < board.size:
        if board.getCell(i, colNum) == BLUE:
            numBlue = numBlue + 1
        elif board.getCell(i, colNum) == WHITE:
            numWhite = numWhite + 1
        if i >= 2 and board.getCell(i, colNum) != EMPTY:
            if board.getCell(i, colNum) == board.getCell(i - 1, colNum):
                if board.getCell(i, colNum) == board.getCell(i - 2, colNum):
                    return False
        i = i + 1
    if numBlue > board.size / 2:
        return False
    elif numWhite > board.size / 2:
        return False
    else:
        return True

def findSolution(board):
    # step 1
    found = False
    theRow = 0
    theCol = 0
    for i in range(0, board.size):
        for j in range(0, board.size):
            if found == False and board.getCell(i, j) == EMPTY:
                found = True
                theRow = i
                theCol = j
    # step 2
    if found == False:
        allGood = True
        for i in range(0, board.size):
            if checkRow(board, i) == False or checkCol(board, i) == False:
                allGood = False
        return allGood
    # step 3
    board.setCell(theRow, theCol, BLUE)
    if checkRow(board, theRow) == True and checkCol(board, theCol) == True:
        result = findSolution(board)
        if result == True:
            return True
    # step 4
    board.setCell(theRow, theCol, WHITE)
    if checkRow(board, theRow) == True and checkCol(board, theCol) == True:
        result = findSolution(board)
        if result == True:
            return True
    # step 5
    board.setCell(theRow, theCol, EMPTY)
    return False
