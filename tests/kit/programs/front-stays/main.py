"""
Programming 2 - Sudoku
Purpose: solve a puzzle by backtracking
"""
from structures import Matrix, WaitingLine


class PuzzleFile:
    """Purpose: input and output of grids."""

    @staticmethod
    def load(location):
        """Returns: a Matrix."""
        grid = Matrix(9, 9)
        with open(location) as lines:
            for row in range(9):
                values = lines.readline().split()
                for col in range(9):
                    grid.write(row, col, int(values[col]))
        return grid

    @staticmethod
    def output(grid):
        for row in range(9):
            print("  ".join(str(grid.read(row, col)) for col in range(9)))


class Policy:
    """Purpose: the rules."""

    @staticmethod
    def conflicts(grid, row, col, digit):
        """Returns: True if another cell rules the digit out."""
        for other in range(9):
            if other != col and grid.read(row, other) == digit:
                return True
            if other != row and grid.read(other, col) == digit:
                return True
        first_row = 3 * int(row / 3)
        first_col = 3 * int(col / 3)
        for r in range(first_row, first_row + 3):
            for c in range(first_col, first_col + 3):
                if (r != row or c != col) and grid.read(r, c) == digit:
                    return True
        return False

    @staticmethod
    def compliant(grid):
        """Returns: True if the givens are acceptable."""
        for row in range(9):
            for col in range(9):
                digit = grid.read(row, col)
                if digit > 9:
                    return False
                if digit > 0 and Policy.conflicts(grid, row, col, digit):
                    return False
        return True


class Process:
    """Purpose: the search."""

    def __init__(self, grid):
        self.grid = grid

    def vacancy(self):
        """Returns: the first open cell, or -1, -1."""
        for row in range(9):
            for col in range(9):
                if self.grid.read(row, col) == 0:
                    return row, col
        return -1, -1

    def complete(self):
        """Returns: True if every vacancy was filled."""
        row, col = self.vacancy()
        if row < 0:
            return True
        applicants = WaitingLine()
        for digit in range(1, 10):
            if not Policy.conflicts(self.grid, row, col, digit):
                applicants.join(digit)
        while len(applicants) > 0:
            if self.trial(row, col, applicants.call_next()):
                return True
        return False

    def trial(self, row, col, digit):
        """Returns: True if the digit worked out."""
        self.grid.write(row, col, digit)
        if self.complete():
            return True
        self.grid.write(row, col, 0)
        return False


def session():
    grid = PuzzleFile.load(input("Location of puzzle: "))
    while not Policy.compliant(grid):
        print("Result: invalid")
        grid = PuzzleFile.load(input("Location of puzzle: "))
    if Process(grid).complete():
        PuzzleFile.output(grid)
    else:
        print("Result: no solution")


session()
while input("Continue (Y/N)? ") in ("Y", "y", "yes"):
    session()
