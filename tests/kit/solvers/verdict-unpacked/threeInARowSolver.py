#-------------------------------------------------
#  threeInARowSolver.py
#  Method: calculate the error of the line.
#          error = 0 means no rule is broken
#-------------------------------------------------
from threeInARowBoard import BLUE, EMPTY, WHITE, Board

DEBUG = False


def Line_Error(X):
    n = len(X)
    err1 = max(0, X.count(BLUE) - n//2)     # excess of blue
    err2 = max(0, X.count(WHITE) - n//2)    # excess of white
    err3 = X.count(BLUE*3) + X.count(WHITE*3)
    return err1 + err2 + err3


def Total_Error(board):
    E = 0
    for ii in range(board.size):
        E = E + Line_Error(board.getRow(ii))
        E = E + Line_Error(board.getColumn(ii))
    return E


def Next_Cell(board):
    for ii in range(board.size):
        for jj in range(board.size):
            if board.getCell(ii, jj) == EMPTY:
                return True, ii, jj
    return False, 0, 0


def Try_Color(board, ii, jj, C):
    board.setCell(ii, jj, C)
    E = Line_Error(board.getRow(ii)) + Line_Error(board.getColumn(jj))
    if DEBUG:
        print("cell", ii, jj, "color", C, "error =", E)
    if E > 0:
        return False
    return findSolution(board)


def findSolution(board):
    exist, ii, jj = Next_Cell(board)
    if not exist:
        return Total_Error(board) == 0
    if Try_Color(board, ii, jj, BLUE):
        return 1
    if Try_Color(board, ii, jj, WHITE):
        return 1
    board.setCell(ii, jj, EMPTY)
    return 0
