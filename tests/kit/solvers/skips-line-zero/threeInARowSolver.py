# CS 2 lab - three in a row
# i went to office hours for the recursion part

from threeInARowBoard import BLUE, EMPTY, WHITE, Board

# counts the colors
def tooMany(s):
    blues = 0
    whites = 0
    for letter in s:
        if letter == BLUE:
            blues = blues + 1
        elif letter == WHITE:
            whites = whites + 1
    if blues > len(s) / 2:
        return True
    if whites > len(s) / 2:
        return True
    return False

# looks for 3 in a row
def hasThree(s):
    for i in range(len(s) - 2):
        if s[i] == s[i+1] and s[i] == s[i+2]:
            return True
    return False

def stillGood(board, row, col):
    rowString = board.getRow(row)
    colString = board.getColumn(col)
    if tooMany(rowString) == True or hasThree(rowString) == True:
        return False
    if tooMany(colString) == True or hasThree(colString) == True:
        return False
    return True

def checkEverything(board):
    for n in range(1, board.size):
        if stillGood(board, n, n) == False:
            return False
    return True

def getNext(board):
    for row in range(board.size):
        for col in range(board.size):
            if board.getCell(row, col) == EMPTY:
                return [row, col]
    return []

def findSolution(board: Board) -> bool:
    # Find the next empty cell.
    nextCell = getNext(board)
    # If there is none, return whether the board is a solution.
    if nextCell == []:
        return checkEverything(board)
    row = nextCell[0]
    col = nextCell[1]
    # Otherwise place one color there (usually blue).
    board.setCell(row, col, BLUE)
    if stillGood(board, row, col) == True:
        if findSolution(board) == True:
            return True
    # Do the same with the other color.
    board.setCell(row, col, WHITE)
    if stillGood(board, row, col) == True:
        if findSolution(board) == True:
            return True
    # If both fail, set the cell back to EMPTY and return False.
    board.getCell(row, col) == EMPTY
    return False
