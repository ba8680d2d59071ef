from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def toGrid(board):
    """Read the board into a 2d list because it is easier to look at."""
    grid = []
    row = []
    for r in range(board.size):
        for c in range(board.size):
            row.append(board.getCell(r, c))
        grid.append(row)
    return grid


def columnOf(grid, c):
    return [row[c] for row in grid]


def problems(cells):
    """Count how many rules a list of cells breaks."""
    total = 0
    for a, b, c in zip(cells, cells[1:], cells[2:]):
        if a == b and b == c and a != EMPTY:
            total += 1
    for color in (BLUE, WHITE):
        if cells.count(color) > len(cells) / 2:
            total += 1
    return total


def openCells(grid):
    result = []
    for r, row in enumerate(grid):
        for c, value in enumerate(row):
            if value == EMPTY:
                result.append((r, c))
    return result


def findSolution(board: Board) -> bool:
    """Fill the board in place and return True, or return False and leave it as it was."""
    grid = toGrid(board)
    remaining = openCells(grid)
    if remaining == []:
        errors = 0
        for i in range(board.size):
            errors += problems(grid[i]) + problems(columnOf(grid, i))
        return errors == 0
    r, c = remaining[0]
    for guess in (BLUE, WHITE):
        board.setCell(r, c, guess)
        grid = toGrid(board)
        if problems(grid[r]) + problems(columnOf(grid, c)) == 0:
            worked = findSolution(grid)
            if worked:
                return True
    board.setCell(r, c, EMPTY)
    return False
