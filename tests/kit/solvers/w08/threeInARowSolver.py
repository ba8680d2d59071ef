from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def rowGood(board, r):
    for c in range(board.size - 1):
        here = board.getCell(r, c)
        if here != EMPTY and here == board.getCell(r, c + 1) and here == board.getCell(r, c + 2):
            return False
    row = board.getRow(r)
    return row.count(BLUE) <= board.size // 2 and row.count(WHITE) <= board.size // 2

def colGood(board, c):
    for r in range(board.size - 2):
        here = board.getCell(r, c)
        if here != EMPTY and here == board.getCell(r + 1, c) and here == board.getCell(r + 2, c):
            return False
    col = board.getColumn(c)
    return col.count(BLUE) <= board.size // 2 and col.count(WHITE) <= board.size // 2

def nextCell(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                return (r, c)

def findSolution(board):
    if nextCell(board) == None:
        return all(rowGood(board, i) and colGood(board, i) for i in range(board.size))
    r, c = nextCell(board)
    for color in BLUE, WHITE:
        board.setCell(r, c, color)
        if rowGood(board, r) and colGood(board, c) and findSolution(board):
            return True
    board.setCell(r, c, EMPTY)
    return False
