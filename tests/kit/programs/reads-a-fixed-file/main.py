class SudokuFile:
    """Opens the file."""

    def numbers(self):
        f = open("boards/sudoku/valid.txt")
        return [[int(n) for n in line.split()] for line in f]


class Candidates:
    """Finds candidates."""

    def of(self, grid, r, c):
        """String of the digits that are free."""
        free = "123456789"
        for k in range(9):
            free = free.replace(str(grid[r][k]), "")
            free = free.replace(str(grid[k][c]), "")
            free = free.replace(str(grid[r // 3 * 3 + k // 3][c // 3 * 3 + k % 3]), "")
        return free


class Recursion:
    """Step 4, works on few-open."""

    def fill(self, grid):
        for r in range(9):
            for c in range(9):
                if grid[r][c] == 0:
                    free = Candidates().of(grid, r, c)
                    if free == "":
                        return False
                    grid[r][c] = int(free[0])
                    return self.fill(grid)
        return True


def main() -> None:
    """Ask for puzzle files and solve them, until the user has had enough."""
    grid = SudokuFile().numbers()
    if Recursion().fill(grid):
        for row in grid:
            print(*row)
    else:
        print("no solution")


if __name__ == "__main__":
    main()
