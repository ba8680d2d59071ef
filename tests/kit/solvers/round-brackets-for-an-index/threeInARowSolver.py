# THREEINAROWSOLVER  Backtracking solver.
#   ok = findSolution(board)
from threeInARowBoard import BLUE, EMPTY, WHITE, Board

# %% helpers
def checkvec(v):
    N = len(v)
    nB = sum([x == BLUE for x in v])
    nW = sum([x == WHITE for x in v])
    ok = True
    if max(nB, nW) > N/2:
        ok = False
    # end
    for k in range(1, N-1):
        if v[k] != EMPTY and v(k-1) == v[k] and v[k+1] == v[k]:
            ok = False
        # end
    # end
    return ok

def findfirst(board):
    N = board.size
    for jj in range(0, N):
        for ii in range(0, N):
            if board.getCell(ii, jj) == EMPTY:
                return ii, jj
    return -1, -1

def checkall(board):
    ok = True
    for k in range(0, board.size):
        ok = ok and checkvec(board.getRow(k)) and checkvec(board.getColumn(k))
    return ok

# %% main routine
def findSolution(board):
    [ii, jj] = findfirst(board)
    if ii < 0:
        return checkall(board)
    vals = [BLUE, WHITE]
    for m in range(0, 2):
        board.setCell(ii, jj, vals[m])
        r = board.getRow(ii)
        c = board.getColumn(jj)
        if checkvec(r) and checkvec(c):
            ok = findSolution(board)
            if ok:
                return True
    # end
    board.setCell(ii, jj, EMPTY)
    return False
