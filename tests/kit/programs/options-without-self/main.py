from grid import Grid
from mylist import MyList


class Inspector:
    """Looks for bad puzzles."""

    def passes(self, grid):
        """True if nothing is too big or repeated."""
        for r in range(9):
            for c in range(9):
                n = grid.nums[r][c]
                if n > 9:
                    return False
                if n != 0 and grid.neighbours(r, c).contains(n):
                    return False
        return True


class Solver:
    """Does the backtracking."""

    def __init__(self, grid):
        self.grid = grid

    def options(self, row, col):
        """Digits that could go in a cell."""
        taken = self.grid.neighbours(row, col)
        result = MyList()
        for d in range(1, 10):
            if not taken.contains(d):
                result.append(d)
        return result

    def solve(self):
        """Fill the grid, True if it worked."""
        row, col = self.grid.first_open()
        if row == -1:
            return True
        options = options(row, col)
        for i in range(options.size()):
            self.grid.nums[row][col] = options.get(i)
            if self.solve():
                return True
            self.grid.nums[row][col] = 0
        return False


def main():
    """Talk to the user."""
    while True:
        grid = Grid(input("Puzzle file: "))
        if not Inspector().passes(grid):
            print("That puzzle is invalid.")
            continue
        if Solver(grid).solve():
            grid.display()
        else:
            print("There is no solution.")
        again = input("Continue? (Y/N) ")
        if again.lower() not in ("y", "yes"):
            break


if __name__ == "__main__":
    main()
