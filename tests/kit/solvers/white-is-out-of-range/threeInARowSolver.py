# CS 2, Lab 5
# Three in a row solver

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


# Counts how many times color is in line
def countColor(line, color):
    count = 0;
    for i in range(0, len(line)):
        if (line[i] == color):
            count =+ 1;
    return count;


# @return True if there are three of the same next to each other
def hasTriple(line):
    i = 0
    while (i < len(line) - 2):
        if (line[i] != EMPTY and line[i] == line[i + 1] and line[i] == line[i + 2]):
            return True
        i += 1
    return False


def isLineOk(line):
    maxAllowed = len(line) // 2
    if (countColor(line, BLUE) > maxAllowed or countColor(line, WHITE) > maxAllowed):
        return False
    elif (hasTriple(line) == True):
        return False
    else:
        return True


def isSolved(board):
    for i in range(0, board.size):
        if (isLineOk(board.getRow(i)) == False):
            return False
        if (isLineOk(board.getColumn(i)) == False):
            return False
    return True


# @return the position as [row, col]
def getNextEmpty(board):
    for i in range(0, board.size):
        for j in range(0, board.size):
            if (board.getCell(i, j) == EMPTY):
                return [i, j]
    return [-1, -1]


def findSolution(board):
    position = getNextEmpty(board)
    row = position[0]
    col = position[1]
    if (row == -1):
        return isSolved(board)

    colors = [BLUE, WHITE]
    for k in range(0, len(colors) - 1):
        board.setCell(row, col, colors[k])
        if (isLineOk(board.getRow(row)) and isLineOk(board.getColumn(row))):
            if (findSolution(board) == True):
                return True
    # end for

    board.setCell(row, col, EMPTY)
    return False
