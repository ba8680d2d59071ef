from threeInARowBoard import BLUE, EMPTY, WHITE, Board

# iterative n queens: k goes forward when its ok and back when stuck

def fine(l):
    h = len(l) // 2
    return l.count("B") <= h and l.count("W") <= h and "BBB" not in l and "WWW" not in l

def place(board, r, c):
    return fine(board.getRow(r)) and fine(board.getColumn(c))

def findSolution(board):
    for i in range(board.size):
        if not place(board, i, i):
            print("bad from the start")
            return False
    todo = []
    for r in range(board.size):
        for c in range(board.size):
            if not board.isGiven(r, c):
                todo.append((r, c))
    k = 0
    while k >= 0 and k < len(todo):
        r, c = todo[k]
        now = board.getCell(r, c)
        # print("k =", k, now)
        if now == EMPTY:
            board.setCell(r, c, BLUE)
        elif now == BLUE:
            board.setCell(r, c, WHITE)
        else:
            board.setCell(r, c, EMPTY)
            k = k - 1
            continue
        k += 1
        if place(board, r, c):
            k = k + 1
    if k == len(todo):
        return True
