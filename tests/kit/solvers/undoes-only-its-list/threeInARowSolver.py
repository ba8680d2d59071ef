# three in a row solver
# I keep a list of lists too since I know how to use those
from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def makeGrid(board):
    grid = []
    for i in range(board.size):
        temp = []
        for j in range(board.size):
            temp.append(board.getCell(i, j))
        grid.append(temp)
    return grid


def rowWorks(grid, i):
    b = 0
    w = 0
    for j in range(len(grid)):
        if grid[i][j] == "B":
            b += 1
        elif grid[i][j] == "W":
            w += 1
    if b > len(grid) // 2 or w > len(grid) // 2:
        return False
    for j in range(1, len(grid) - 1):
        if grid[i][j] != "-" and grid[i][j-1] == grid[i][j] and grid[i][j+1] == grid[i][j]:
            return False
    return True


def colWorks(grid, j):
    b = 0
    w = 0
    for i in range(len(grid)):
        if grid[i][j] == "B":
            b += 1
        elif grid[i][j] == "W":
            w += 1
    if b > len(grid) // 2 or w > len(grid) // 2:
        return False
    for i in range(1, len(grid) - 1):
        if grid[i][j] != "-" and grid[i-1][j] == grid[i][j] and grid[i+1][j] == grid[i][j]:
            return False
    return True


def search(board, grid):
    for i in range(len(grid)):
        for j in range(len(grid)):
            if grid[i][j] == "-":
                for guess in "BW":
                    grid[i][j] = guess
                    board.setCell(i, j, guess)
                    if rowWorks(grid, i) and colWorks(grid, j):
                        if search(board, grid):
                            return True
                grid[i][j] = "-"
                return False
    # no blanks
    for k in range(len(grid)):
        if not (rowWorks(grid, k) and colWorks(grid, k)):
            return False
    return True


def findSolution(board):
    grid = makeGrid(board)
    return search(board, grid)
