"""The grid and its rules."""
from chain import Chain


class Puzzle:
    """A 9x9 grid. 0 means open."""

    def __init__(self, path):
        self.cells = [[0] * 9 for _ in range(9)]
        with open(path) as source:
            for r in range(9):
                for c, word in enumerate(source.readline().split()):
                    self.cells[r][c] = int(word)

    def first_open(self):
        """Row and column of the first open cell, or None."""
        for r in range(9):
            for c in range(9):
                if self.cells[r][c] == 0:
                    return r, c
        return None

    def display(self):
        """Print the grid."""
        for row in self.cells:
            print(" ".join(str(n) for n in row))


class Referee:
    """Knows the rules of Sudoku."""

    def __init__(self, puzzle):
        self.puzzle = puzzle

    def neighbours(self, row, col):
        """The values in the other cells of this row, column and box."""
        seen = Chain()
        cells = self.puzzle.cells
        for i in range(9):
            if i != col:
                seen.add_last(cells[row][i])
            if i != row:
                seen.add_last(cells[i][col])
        top = row - row % 3
        left = col - col % 3
        for r in range(top, top + 3):
            for c in range(left, left + 3):
                if r != row or c != col:
                    seen.add_last(cells[r][c])
        return seen

    def candidates(self, row, col):
        """The digits that can go in a cell."""
        taken = self.neighbours(row, col)
        result = Chain()
        for digit in range(1, 10):
            if not taken.has(digit):
                result.add_last(digit)
        return result

    def is_legal(self):
        """Check the givens."""
        for r in range(9):
            for c in range(9):
                value = self.puzzle.cells[r][c]
                if value > 9:
                    return False
                if value != 0 and self.neighbours(r, c).has(value):
                    return False
        return True
