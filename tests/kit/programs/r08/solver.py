class Solver:
    """solve and try_digit call each other."""

    def __init__(self, puzzle):
        self.puzzle = puzzle

    def find_open(self):
        """The cell to fill next."""
        for row in range(9):
            for col in range(9):
                if self.puzzle.grid[row][col] == 0:
                    return (row, col)
        return None

    def solve(self):
        """Try each candidate of the next cell."""
        place = self.find_open()
        if place is None:
            return True
        options = self.puzzle.options(place[0], place[1])
        for i in range(options.size):
            if self.try_digit(place[0], place[1], options.get(i)):
                return True
        return False

    def try_digit(self, row, col, digit):
        """Place, recurse and undo on failure."""
        self.puzzle.grid[row][col] = digit
        if self.solve():
            return True
        self.puzzle.grid[row][col] = 0
        return False
