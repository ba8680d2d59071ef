from threeInARowBoard import *
import sys
sys.setrecursionlimit(10000)

N = 6
calls = 0

def lineOK(s):
    b = 0
    w = 0
    for x in s:
        if x == BLUE:
            b += 1
        elif x == WHITE:
            w += 1
    if b > N // 2 or w > N // 2:
        return False
    for i in range(N - 2):
        if s[i] != EMPTY and s[i] == s[i+1] and s[i] == s[i+2]:
            return False
    return True

# A utility function to check if it can be placed on board[row][col]
def isSafe(board, row, col):
    # for i, j in zip(range(row, -1, -1), range(col, -1, -1)):
    #     if board[i][j] == 1:
    #         return False
    return lineOK(board.getRow(row)) and lineOK(board.getColumn(col))

def solveNQUtil(board, row, col):
    global calls
    calls += 1
    if row == N:
        row = 0
        col += 1
    # base case: If all are placed
    if col >= N:
        for i in range(N):
            if isSafe(board, i, i) == False:
                return False
        return True
    if board.getCell(row, col) != EMPTY:
        return solveNQUtil(board, row + 1, col)
    for q in (BLUE, WHITE):
        board.setCell(row, col, q)
        if isSafe(board, row, col):
            # recur to place rest
            if solveNQUtil(board, row + 1, col) == True:
                return True
    board.setCell(row, col, EMPTY)  # BACKTRACK
    return False

def findSolution(board):
    global calls
    N = board.size
    calls = 0
    if solveNQUtil(board, 0, 0) == False:
        print("Solution does not exist")
        return False
    return True
