from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def safe(board, row, col):
    me = board.getCell(row, col)
    if col > 0 and board.getCell(row, col - 1) == me:
        return False
    if row > 0 and board.getCell(row - 1, col) == me:
        return False
    return True


def findSolution(board, row=0, col=0):
    if row == board.size:
        return True
    nextRow = row
    nextCol = col + 1
    if nextCol == board.size:
        nextRow += 1
        nextCol = 0
    board.setCell(row, col, BLUE)
    if safe(board, row, col):
        findSolution(board, nextRow, nextCol)
    else:
        board.setCell(row, col, WHITE)
        findSolution(board, nextRow, nextCol)
    return True
