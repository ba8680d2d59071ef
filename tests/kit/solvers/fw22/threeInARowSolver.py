from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def ok(cells):
    s = "".join(cells)
    return not ("BBB" in s or "WWW" in s or s.count("B") > len(s) // 2 or s.count("W") > len(s) // 2)


def column(grid, j):
    return [row[j] for row in grid]


def backtrack(grid):
    for i, row in enumerate(grid):
        for j, value in enumerate(row):
            if value == EMPTY:
                for guess in (BLUE, WHITE):
                    grid[i][j] = guess
                    if ok(grid[i]) and ok(column(grid, j)) and backtrack(grid):
                        return True
                grid[i][j] = EMPTY
                return False
    return all(ok(grid[k]) and ok(column(grid, k)) for k in range(len(grid)))


def findSolution(board: Board) -> bool:
    grid = [list(board.getRow(i)) for i in range(board.size)]
    if backtrack(grid):
        board = Board(["".join(row) for row in grid])
        print(board)
        return True
    return False
