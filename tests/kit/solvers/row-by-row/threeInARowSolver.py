from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def fillRow(board, r):
    s = board.getRow(r)
    if "BBB" in s or "WWW" in s:
        return False
    if EMPTY not in s:
        return s.count(BLUE) == s.count(WHITE)
    c = s.index(EMPTY)
    for k in BLUE, WHITE:
        board.setCell(r, c, k)
        if fillRow(board, r):
            return True
    board.setCell(r, c, EMPTY)
    return False

def findSolution(board):
    for r in range(board.size):
        fillRow(board, r)
    # columns??
    return True
