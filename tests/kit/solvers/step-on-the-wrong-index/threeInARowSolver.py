# three in a row lab
# tuesday 2pm section
from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def check_row(board, r):
    blue = 0
    white = 0
    for c in range(board.size):
        if board.getCell(r, c) == BLUE:
            blue += 1
        elif board.getCell(r, c) == WHITE:
            white += 1
    if blue > board.size/2 or white > board.size/2:
        return False
    for c in range(board.size - 2):
        x = board.getCell(r, c)
        if x != EMPTY and x == board.getCell(r, c+1) and x == board.getCell(r, c+2):
            return False
    return True

# same thing but going down
def check_col(board, c):
    blue = 0
    white = 0
    for r in range(board.size):
        if board.getCell(r, c) == BLUE:
            blue += 1
        elif board.getCell(r, c) == WHITE:
            white += 1
    if blue > board.size/2 or white > board.size/2:
        return False
    for r in range(board.size - 2):
        y = board.getCell(r, c)
        if y != EMPTY and y == board.getCell(r+1, c) and y == board.getCell(r, c+2):
            return False
    return True

def check_all(board):
    for n in range(board.size):
        if check_row(board, n) == False or check_col(board, n) == False:
            return False
    return True

def findSolution(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                for color in [BLUE, WHITE]:
                    board.setCell(r, c, color)
                    if check_row(board, r) and check_col(board, c):
                        if findSolution(board) == True:
                            return True
                board.setCell(r, c, EMPTY)
                return False
    return check_all(board)
