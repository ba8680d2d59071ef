from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def consistent(grid, r, c):
    for cells in (grid[r], [row[c] for row in grid]):
        word = "".join(cells)
        for color in (BLUE, WHITE):
            if color * 3 in word or word.count(color) > len(grid) // 2:
                return False
    return True


def backtrack(grid):
    for r, row in enumerate(grid):
        if EMPTY in row:
            c = row.index(EMPTY)
            for color in (BLUE, WHITE):
                row[c] = color
                if consistent(grid, r, c) and backtrack(grid):
                    return True
            row[c] = EMPTY
            return False
    return all(consistent(grid, i, i) for i in range(len(grid)))


def findSolution(board):
    grid = [list(board.getRow(r)) for r in range(board.size)]
    if not backtrack(grid):
        return False
    for r in range(board.size):
        for c in range(board.size):
            if not board.isGiven(r, c):
                board.setCell(r, c, grid[r][c])
    return True
