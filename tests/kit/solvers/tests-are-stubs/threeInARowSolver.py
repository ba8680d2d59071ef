from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def viable(board, row, col):
    # ran out of time, come back to this
    return True


def isSolution(board):
    # needs to use viable
    return True


def firstOpen(board):
    for row in range(board.size):
        if EMPTY in board.getRow(row):
            return row, board.getRow(row).find(EMPTY)
    return False


def findSolution(board: Board) -> bool:
    where = firstOpen(board)
    if not where:
        return isSolution(board)
    row, col = where
    board.setCell(row, col, BLUE)
    if viable(board, row, col) and findSolution(board):
        return True
    board.setCell(row, col, WHITE)
    if viable(board, row, col) and findSolution(board):
        return True
    board.setCell(row, col, EMPTY)
    return False
