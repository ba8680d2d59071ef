from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def checkRow(board, r):
    blues = 0
    whites = 0
    for c in range(board.size):
        if board.getCell(r, c) == BLUE:
            blues = blues + 1
        elif board.getCell(r, c) == WHITE:
            whites = whites + 1
    if blues > board.size / 2 or whites > board.size / 2:
        #print("too many in row", r)
        return False
    if "BBB" in board.getRow(r) or "WWW" in board.getRow(r):
        return False
    return True

def checkCol(board, c):
    b = 0
    w = 0
    for r in range(board.size):
        if board.getCell(r, c) == BLUE:
            b = b + 1
        elif board.getCell(r, c) == WHITE:
            w = b + 1
    if b > board.size / 2 or w > board.size / 2:
        return False
    if "BBB" in board.getColumn(c) or "WWW" in board.getColumn(c):
        return False
    return True

# def checkBoth(board, r, c):
#     if checkRow(board, r) == checkCol(board, c):
#         return True

def checkBoard(board):
    for i in range(board.size):
        if checkRow(board, i) == False or checkCol(board, i) == False:
            return False
    return True

def findSolution(board: Board) -> bool:
    row = -1
    col = -1
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY and row == -1:
                row = r
                col = c
    if row == -1:
        print("FULL")
        return checkBoard(board)

    board.setCell(row, col, BLUE)
    if checkRow(board, row) and checkCol(board, col):
        worked = findSolution(board)
        if worked == True:
            return True

    board.setCell(row, col, WHITE)
    if checkRow(board, row) and checkCol(board, col):
        worked2 = findSolution(board)
        if worked2 == True:
            return True

    board.setCell(row, col, EMPTY)
    return False
