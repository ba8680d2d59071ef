# Three in a row
# adapted from the N Queen backtracking tutorial on geeksforgeeks
from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def printSolution(board):
    for i in range(board.size):
        print(" ".join(board.getRow(i)))
    print()


# A utility function to check if a color can be placed on board[row][col]
def isSafe(board, row, col, color):
    N = board.size
    r = list(board.getRow(row))
    c = list(board.getColumn(col))
    r[col] = color
    c[row] = color

    # Check this row
    if r.count(color) > N // 2:
        return False
    for i in range(N - 2):
        if r[i] == color and i + 1 < len(r) and r[i + 1] == color and i + 2 < len(r) and r[i + 2] == color:
            return False

    # Check this column
    if c.count(color) > N // 2:
        return False
    for i in range(N - 2):
        if c[i] == color and i + 1 < len(c) and c[i + 1] == color and i + 2 < len(c) and c[i + 2] == color:
            return False

    return True


def checkAll(board):
    for i in range(board.size):
        for j in range(board.size):
            if not isSafe(board, i, j, board.getCell(i, j)):
                return False
    return True


def solveNQUtil(board, row, col):
    N = board.size
    if col == N:
        row += 1
        col = 0
    # base case: all queens are placed
    if row >= N:
        return checkAll(board)

    if board.getCell(row, col) != EMPTY:
        return solveNQUtil(board, row, col + 1)

    for color in [BLUE, WHITE]:
        if isSafe(board, row, col, color):
            board.setCell(row, col, color)
            # recur to place the rest
            if solveNQUtil(board, row, col + 1) == True:
                return True
            board.setCell(row, row, EMPTY)  # BACKTRACK
    return False


def findSolution(board: Board) -> bool:
    if solveNQUtil(board, 0, 0) == False:
        print("Solution does not exist")
        return False
    printSolution(board)
    return True
