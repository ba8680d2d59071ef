from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def bad(s):
    if "BBB" in s or "WWW" in s:
        return True
    return s.count("B") > len(s) // 2 or s.count("W") > len(s) // 2

def firstEmpty(board):
    for r in range(board.size):
        if "-" in board.getRow(r):
            return r, board.getRow(r).index("-")
    return None

# I dont really get recursion so I used a stack
def findSolution(board):
    history = []
    while firstEmpty(board) != None:
        r, c = firstEmpty(board)
        board.setCell(r, c, BLUE)
        if bad(board.getRow(r)) or bad(board.getColumn(c)):
            board.setCell(r, c, WHITE)
        if bad(board.getRow(r)) or bad(board.getColumn(c)):
            board.setCell(r, c, EMPTY)
            if len(history) == 0:
                return False
            r, c = history.pop()
            board.setCell(r, c, EMPTY)   # need to remember what I tried here somehow
        else:
            history.append((r, c))
    return True
