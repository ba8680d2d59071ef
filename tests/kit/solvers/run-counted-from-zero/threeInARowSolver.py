from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def hasRun(cells):
    run = 0
    last = None
    for cell in cells:
        if cell == last:
            run += 1
        else:
            run = 0
        last = cell
        if run >= 3 and cell != EMPTY:
            return True
    return False

def tooMany(cells):
    limit = len(cells) // 2
    return cells.count(BLUE) > limit or cells.count(WHITE) > limit

def broken(board, row, col):
    across = board.getRow(row)
    down = board.getColumn(col)
    return hasRun(across) or hasRun(down) or tooMany(across) or tooMany(down)

def tryColor(board, row, col, color):
    board.setCell(row, col, color)
    if not broken(board, row, col):
        if findSolution(board):
            return True
    board.setCell(row, col, EMPTY)
    return False

def findSolution(board):
    for row in range(board.size):
        if EMPTY in board.getRow(row):
            col = board.getRow(row).index(EMPTY)
            return tryColor(board, row, col, BLUE) or tryColor(board, row, col, WHITE)
    # full now
    for i in range(board.size):
        if broken(board, i, i):
            return False
    return True
