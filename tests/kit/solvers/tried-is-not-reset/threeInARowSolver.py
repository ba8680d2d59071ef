# No recursion, I walk an index up and down the list of holes instead
# (we were told in my C class that deep recursion overflows the stack)
from threeInARowBoard import BLUE, EMPTY, WHITE


def bad(s):
    m = len(s) // 2
    if s.count(BLUE) > m or s.count(WHITE) > m:
        return True
    for i in range(2, len(s)):
        if s[i] != EMPTY and s[i] == s[i-1] and s[i] == s[i-2]:
            return True
    return False


def findSolution(board):
    N = board.size
    for i in range(N):
        if bad(board.getRow(i)) or bad(board.getColumn(i)):
            return False

    holes = []
    for i in range(N):
        for j in range(N):
            if board.getCell(i, j) == EMPTY:
                holes.append((i, j))

    tried = [0] * len(holes)    # 0 = nothing yet, 1 = blue, 2 = both
    top = 0
    while top >= 0 and top < len(holes):
        i, j = holes[top]
        if tried[top] == 2:
            # dead end, pop
            board.setCell(i, j, EMPTY)
            top -= 1
            continue
        if tried[top] == 0:
            board.setCell(i, j, BLUE)
        else:
            board.setCell(i, j, WHITE)
        tried[top] += 1
        if not bad(board.getRow(i)) and not bad(board.getColumn(j)):
            top += 1

    return top == len(holes)
