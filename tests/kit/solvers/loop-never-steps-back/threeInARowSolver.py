from threeInARowBoard import BLUE, WHITE, EMPTY, Board

def okay(board, r, c):
    for s in (board.getRow(r), board.getColumn(c)):
        if max(s.count("B"), s.count("W")) > board.size // 2 or "BBB" in s or "WWW" in s:
            return False
    return True

NEXT = {EMPTY: BLUE, BLUE: WHITE, WHITE: EMPTY}

def findSolution(board):
    n = board.size
    if not all(okay(board, i, i) for i in range(n)):
        return False
    stack = [(r, c) for r in range(n) for c in range(n) if not board.isGiven(r, c)]
    top = 0
    while 0 <= top < len(stack):
        r, c = stack[top]
        color = NEXT[board.getCell(r, c)]
        board.setCell(r, c, color)
        if color == EMPTY:
            continue
        elif okay(board, r, c):
            top += 1
    return top == len(stack)
