from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def hasConflict(board, row, col):
    for cells in [board.getRow(row), board.getColumn(col)]:
        blues = 0
        whites = 0
        for ch in cells:
            if ch == BLUE:
                blues += 1
            elif ch == WHITE:
                whites += 1
        if blues > board.size / 2 or whites > board.size / 2:
            return True
        for i in range(len(cells) - 2):
            if cells[i] != EMPTY and cells[i] == cells[i+1] == cells[i+2]:
                return True
    return False

def getNext(board):
    for row in range(board.size):
        col = board.getRow(row).find(EMPTY)
        if col != -1:
            return [row, col]
    return [-1, -1]

def findSolution(board):
    row, col = getNext(board)
    if row == -1:
        # the diagonal touches every row and column
        for k in range(board.size):
            if hasConflict(board, k, k):
                return False
        return True

    # blue
    board.setCell(row, col, BLUE)
    if not hasConflict(board, row, col):
        if findSolution(board) == True:
            return True

    # white
    board.setCell(row, col, WHITE)
    if not hasConflict(board, row, col):
        if findSolution(board) == True:
            return True

    board.setCell(row, col, EMPTY)
    return False
