from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def ok(board, r, c):
    for line in [board.getRow(r), board.getColumn(c)]:
        if "BBB" in line or "WWW" in line:
            return False
        if line.count("B") > board.size / 2 or line.count("W") > board.size / 2:
            return False
    return True

def findSolution(board):
    last = None
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                board.setCell(r, c, BLUE)
                if not ok(board, r, c):
                    board.setCell(r, c, WHITE)
                if not ok(board, r, c) and last != None:
                    # backtrack = change the one before
                    if board.getCell(last[0], last[1]) == BLUE:
                        board.setCell(last[0], last[1], WHITE)
                    else:
                        board.setCell(last[0], last[1], BLUE)
                    if not ok(board, r, c):
                        return False
                last = (r, c)
    return True
