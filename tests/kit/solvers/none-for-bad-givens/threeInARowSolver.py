from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def fine(board, i, j):
    for s in board.getRow(i), board.getColumn(j):
        for k in BLUE, WHITE:
            if k * 3 in s or s.count(k) + s.count(k) > board.size:
                return False
    return True

def go(board, spots):
    if not spots:
        return True
    if board.placements > 1000:
        return False
    i, j = spots[0]
    for k in BLUE, WHITE:
        board.setCell(i, j, k)
        if fine(board, i, j) and go(board, spots[1:]):
            return True
    board.setCell(i, j, EMPTY)
    return False

def findSolution(board):
    for i in range(board.size):
        if not fine(board, i, i):
            print("This board has no solution")
            return
    return go(board, [(i, j) for i in range(board.size) for j in range(board.size) if not board.isGiven(i, j)])
