"""The Sudoku lab. Open lab.html to read what to build.

Run it with:    python main.py
Check it with:  python -m pytest
"""


class Row:
    """One row"""

    def __init__(self, text):
        self.values = [int(x) for x in text.split()]

    def valid(self):
        """a sudoku row always adds up to 45"""
        return sum(self.values) <= 45

    def fix(self):
        """so the missing number is 45 minus the rest"""
        for i in range(9):
            if self.values[i] == 0:
                self.values[i] = 45 - sum(self.values)


class Grid:
    """Nine rows"""

    def __init__(self, path):
        with open(path) as file:
            self.rows = [Row(line) for line in file]

    def valid(self):
        return all(row.valid() for row in self.rows)

    def output(self):
        for row in self.rows:
            print(*row.values)


class Backtracking:
    """Goes through the rows with recursion"""

    def solve(self, grid, n):
        if n == 9:
            return True
        grid.rows[n].fix()
        if max(grid.rows[n].values) > 9:
            return False
        return self.solve(grid, n + 1)


def main() -> None:
    """Ask for puzzle files and solve them, until the user has had enough."""
    while True:
        grid = Grid(input("Puzzle: "))
        if not grid.valid():
            print("Invalid")
            continue
        if Backtracking().solve(grid, 0):
            grid.output()
        else:
            print("No solution")
        if input("Continue? ") not in ("Y", "y", "yes"):
            break


if __name__ == "__main__":
    main()
