from bag import Bag


class Puzzle:
    """The grid and the questions you can ask about it."""

    def __init__(self, path):
        self.grid = [[0] * 9 for _ in range(9)]
        with open(path) as f:
            for n, word in enumerate(f.read().split()):
                self.grid[n // 9][n % 9] = int(word)

    def neighbours(self, row, col):
        """Values of the other cells in the row, column and box."""
        bag = Bag(27)
        for i in range(9):
            if i != col:
                bag.add(self.grid[row][i])
            if i != row:
                bag.add(self.grid[i][col])
            r = 3 * (row // 3) + i // 3
            c = 3 * (col // 3) + i % 3
            if (r, c) != (row, col):
                bag.add(self.grid[r][c])
        return bag

    def options(self, row, col):
        """The candidates for a cell."""
        near = self.neighbours(row, col)
        result = Bag(9)
        for d in range(1, 10):
            if not near.has(d):
                result.add(d)
        return result

    def valid(self):
        """Check the givens."""
        for row in range(9):
            for col in range(9):
                v = self.grid[row][col]
                if v > 9 or (v > 0 and self.neighbours(row, col).has(v)):
                    return False
        return True
