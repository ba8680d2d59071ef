from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def clash(board, r, c):
    return any(k * 3 in s or s.count(k) * 2 > len(s)
               for s in (board.getRow(r), board.getColumn(c)) for k in (BLUE, WHITE))


def findSolution(board):
    if any(clash(board, i, i) for i in range(board.size)):
        return False
    free = [(r, c) for r in range(board.size) for c in range(board.size) if not board.isGiven(r, c)]
    at = 0
    while 0 <= at < len(free):
        r, c = free[at]
        if board.getCell(r, c) == EMPTY:
            board.setCell(r, c, BLUE)
            if not clash(board, r, c):
                at += 1
                continue
        board.setCell(r, c, WHITE)
        if not clash(board, r, c):
            at += 1
        else:
            board.setCell(r, c, EMPTY)
            at -= 1
    return at == len(free)
