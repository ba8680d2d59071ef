from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def legal(s):
    most = len(s) // 2
    return s.count("B") <= most and s.count("W") <= most and "BBB" not in s and "WWW" not in s


def findSolution(board):
    n = board.size
    if not all(legal(board.getRow(i)) and legal(board.getColumn(i)) for i in range(n)):
        return False
    holes = [(r, c) for r in range(n) for c in range(n) if not board.isGiven(r, c)]
    # one entry per hole being worked on: the colors still to try there
    stack = [[WHITE, BLUE]]
    while stack:
        if len(stack) > len(holes):
            return True
        r, c = holes[len(stack) - 1]
        if not stack[-1]:
            board.setCell(r, c, EMPTY)
            stack.pop()
            continue
        board.setCell(r, c, stack[-1].pop())
        if legal(board.getRow(r)) and legal(board.getColumn(c)):
            stack.append([WHITE, BLUE])
    return False
