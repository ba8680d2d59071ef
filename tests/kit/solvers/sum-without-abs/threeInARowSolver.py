"""Three in a row.
Idea: I convert the line to numeric signal, blue = +1, white = -1, empty = 0.
Then the rules are only summations.
"""
from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def line2num(s):
    x = [0] * len(s)    # like zeros(1,n)
    for k in range(len(s)):
        if s[k] == BLUE:
            x[k] = 1
        if s[k] == WHITE:
            x[k] = -1
    return x


def feasible(s):
    x = line2num(s)
    n = len(x)
    # constraint 1: the empty cells must can compensate the difference
    if sum(x) > x.count(0):
        return False
    # constraint 2: moving window with length 3
    for k in range(n - 2):
        window = x[k:k+3]
        if abs(sum(window)) == 3:
            return False
    return True


def first_zero(board):
    for m in range(board.size):
        x = line2num(board.getRow(m))
        if 0 in x:
            return m, x.index(0)
    return None


def verify(board):
    results = []
    for m in range(board.size):
        results.append(feasible(board.getRow(m)))
        results.append(feasible(board.getColumn(m)))
    return all(results)


def findSolution(board):
    p = first_zero(board)
    if p is None:
        return verify(board)
    m, n = p
    for value in [BLUE, WHITE]:
        board.setCell(m, n, value)
        if feasible(board.getRow(m)) and feasible(board.getColumn(n)):
            if findSolution(board):
                return True
    board.setCell(m, n, EMPTY)
    return False
