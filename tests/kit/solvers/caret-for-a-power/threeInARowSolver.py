"""
Identify B with +1, W with -1 and a blank with 0, so a line is a vector v.
Claim: v is viable iff |sum(v)| <= number of zeros, and no three
consecutive entries sum to +3 or -3.
"""
from threeInARowBoard import BLUE, EMPTY, WHITE

phi = {BLUE: 1, WHITE: -1, EMPTY: 0}


def P(s):
    v = [phi[x] for x in s]
    n = len(v)
    if abs(sum(v)) > v.count(0):
        return False
    return all(abs(sum(v[i:i+3])) < 3 for i in range(n-2))


def f(A, k):
    # induction on k; the first k cells are filled
    n = A.size
    if k == n^2:
        return all(P(A.getRow(i)) and P(A.getColumn(i)) for i in range(n))
    i, j = k // n, k % n
    if A.getCell(i, j) != EMPTY:
        return f(A, k+1)
    for x in (BLUE, WHITE):
        A.setCell(i, j, x)
        if P(A.getRow(i)) and P(A.getColumn(j)) and f(A, k+1):
            return True
    A.setCell(i, j, EMPTY)
    return False


def findSolution(board):
    return f(board, 0)
