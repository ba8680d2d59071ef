# CS 2 lab - three in a row
# went to office hours tuesday

from threeInARowBoard import *

#counts the colors
def checkAmount(s):
    blues = 0
    whites = 0
    for letter in s:
        if letter == "B":
            blues += 1
        elif letter == "W":
            whites =+ 1
    if blues > len(s)/2:
        return False
    elif whites > len(s)/2:
        return False
    else:
        return True

#looks for 3 in a row
def checkThree(s):
    i = 0
    while i < len(s) - 2:
        if s[i] != "-":
            if s[i] == s[i+1] and s[i] == s[i+2]:
                return False
        i = i + 1
    return True

def checkSpot(board, x, y):
    theRow = board.getRow(x)
    theCol = board.getColumn(y)
    if checkAmount(theRow) == True and checkThree(theRow) == True:
        if checkAmount(theCol) == True and checkThree(theCol) == True:
            return True
    return False

#goes down the diagonal so it gets every row and col
def checkAll(board):
    for n in range(0, board.size):
        if checkSpot(board, n, n) == False:
            return False
    return True

def getNext(board):
    x = 0
    while x < board.size:
        y = 0
        while y < board.size:
            if board.getCell(x, y) == "-":
                return [x, y]
            y = y + 1
        x = x + 1
    return []

def findSolution(board):
    nextOne = getNext(board)
    if nextOne == []:
        return checkAll(board)
    x = nextOne[0]
    y = nextOne[1]
    board.setCell(x, y, "B") #blue first
    if checkSpot(board, x, y) == True:
        answer = findSolution(board)
        if answer == True:
            return True
    board.setCell(x, y, "W") #now white
    if checkSpot(board, x, y) == True:
        answer = findSolution(board)
        if answer == True:
            return True
    board.setCell(x, y, "-")
    return False
