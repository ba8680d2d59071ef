"""Sudoku lab: backtracking solver."""

SIZE = 9


class Grid:
    """Stores the 9x9 puzzle."""

    def __init__(self):
        self.cells = [[0] * SIZE for _ in range(SIZE)]

    def load(self, path):
        """Read the puzzle from a file."""
        with open(path) as f:
            for r in range(SIZE):
                for c, word in enumerate(f.readline().split()):
                    self.cells[r][c] = int(word)

    def first_open(self):
        """Return (row, col) of the first 0, or None."""
        for r in range(SIZE):
            for c in range(SIZE):
                if self.cells[r][c] == 0:
                    return r, c
        return None

    def display(self):
        """Print the grid."""
        for row in self.cells:
            print(" ".join(str(v) for v in row))


class Validator:
    """Checks the starting puzzle."""

    def unit_ok(self, values):
        """True if the nine values are in range with no repeats."""
        seen = [False] * 10
        for v in values:
            if v > 9:
                return False
            if v != 0 and seen[v]:
                return False
            seen[v] = True
        return True

    def check(self, grid):
        """Check each row, column and box."""
        g = grid.cells
        for i in range(SIZE):
            if not self.unit_ok(g[i]):
                return False
            if not self.unit_ok(g[r][i] for r in range(SIZE)):
                return False
            if not self.unit_ok(g[i // 3 * 3 + k // 3][i % 3 * 3 + k % 3] for k in range(SIZE)):
                return False
        return True


class Solver:
    """Does the backtracking."""

    def __init__(self, grid):
        self.grid = grid

    def candidates(self, row, col):
        """allowed[d] is True when d can go in this cell."""
        g = self.grid.cells
        allowed = [True] * 10
        for i in range(SIZE):
            allowed[g[row][i]] = False
            allowed[g[i][col]] = False
        top = row - row % 3
        left = col - col % 3
        for r in range(top, top + 2):
            for c in range(left, left + 2):
                allowed[g[r][c]] = False
        return allowed

    def solve(self):
        """Fill in the grid, returning whether that worked."""
        spot = self.grid.first_open()
        if spot is None:
            return True
        row, col = spot
        allowed = self.candidates(row, col)
        for digit in range(1, 10):
            if allowed[digit]:
                self.grid.cells[row][col] = digit
                if self.solve():
                    return True
                self.grid.cells[row][col] = 0
        return False


def main():
    """Talk to the user."""
    while True:
        grid = Grid()
        grid.load(input("Enter the puzzle file: ").strip())
        if not Validator().check(grid):
            print("That puzzle is invalid.")
            continue
        if Solver(grid).solve():
            grid.display()
        else:
            print("There is no solution.")
        if input("Continue? (Y/N) ").strip().lower() not in ("y", "yes"):
            break


if __name__ == "__main__":
    main()
