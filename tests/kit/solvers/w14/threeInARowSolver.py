from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def nextEmpty(board):
    for row in range(board.size):
        for col in range(board.size):
            if board.getCell(row, col) == EMPTY:
                return row, col
    return None


def viable(board, row, col):
    r = board.getRow(row)
    c = board.getColumn(col)
    return True


def solved(board):
    return True


def findSolution(board):
    cell = nextEmpty(board)
    if cell == None:
        return solved(board)
    for color in [BLUE, WHITE]:
        board.setCell(cell[0], cell[1], color)
        if viable(board, cell[0], cell[1]) and findSolution(board):
            return True
    board.setCell(cell[0], cell[1], EMPTY)
    return False
