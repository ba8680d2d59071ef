# I did it with a stack because recursion confuses me
from threeInARowBoard import BLUE, EMPTY, WHITE


def broken(line):
    n = len(line)
    if line.count("B") * 2 > n or line.count("W") * 2 > n:
        return True
    for i in range(n - 2):
        piece = line[i:i + 2]
        if piece == "BBB" or piece == "WWW":
            return True
    return False


def firstBlank(board):
    for r in range(board.size):
        row = board.getRow(r)
        if EMPTY in row:
            return (r, row.index(EMPTY))
    return None


def findSolution(board):
    # the givens might be wrong already
    for i in range(board.size):
        if broken(board.getRow(i)) or broken(board.getColumn(i)):
            return False

    start = firstBlank(board)
    if start == None:
        return True
    stack = [start]
    while len(stack) > 0:
        r, c = stack[-1]
        now = board.getCell(r, c)
        if now == EMPTY:
            board.setCell(r, c, BLUE)
        elif now == BLUE:
            board.setCell(r, c, WHITE)
        else:
            # tried both, go back
            board.setCell(r, c, EMPTY)
            stack.pop()
            continue
        if not (broken(board.getRow(r)) or broken(board.getColumn(c))):
            nxt = firstBlank(board)
            if nxt == None:
                return True
            stack.append(nxt)
    return False
