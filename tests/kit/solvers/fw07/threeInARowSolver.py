from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def checkLine(line):
    b = 0
    w = 0
    for letter in line:
        if letter == "B":
            b += 1
        if letter == "W":
            w += 1
    if b > 3 or w > 3:
        return False
    for i in range(2, len(line)):
        if line[i] != "-" and line[i] == line[i-1] == line[i-2]:
            return False
    return True

def checkBoard(board):
    for i in range(board.size):
        if checkLine(board.getRow(i)) == False:
            return False
    for i in range(board.size):
        if checkLine(board.getColumn(i)) == False:
            return False
    return True

def nextSpot(board):
    for i in range(board.size):
        for j in range(board.size):
            if board.getCell(i, j) == "-":
                return i, j
    return -1, -1

def findSolution(board: Board) -> bool:
    i, j = nextSpot(board)
    if i == -1:
        return checkBoard(board)
    board.setCell(i, j, "B")
    if checkBoard(board):
        if findSolution(board):
            return True
    board.setCell(i, j, "W")
    if checkBoard(board):
        if findSolution(board):
            return True
    board.setCell(i, j, "-")
    return False
