from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def rare(row):
    if row.count(BLUE) <= row.count(WHITE):
        return BLUE
    return WHITE

def final_check(board):
    i = 0
    while i < board.size:
        a = board.getRow(i)
        b = board.getColumn(i)
        if a.count(BLUE) != a.count(WHITE) or b.count(BLUE) != b.count(WHITE):
            return False
        if "BBB" in a + " " + b or "WWW" in a + " " + b:
            return False
        i += 1
    return True

def findSolution(board):
    for i in range(board.size):
        row = board.getRow(i)
        if EMPTY in row:
            # pick the color we need more of
            board.setCell(i, row.index(EMPTY), rare(row))
            return findSolution(board)
    return final_check(board)
