from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def check(line):
    for i in range(len(line) - 2):
        if line[i:i+3] == "BBB" or line[i:i+3] == "WWW":
            return False
    return True

def findSolution(board):
    cell = next empty cell in board
    if there is none:
        return True
    board.setCell(cell, BLUE)
    if check(row) and check(column):
        recurse
    else:
        board.setCell(cell, WHITE)
    # then set it back??
