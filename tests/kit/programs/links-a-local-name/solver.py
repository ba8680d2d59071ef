from chain import Chain


class Solver:
    """Backtracking."""

    def __init__(self, puzzle):
        self.puzzle = puzzle

    def first_open(self):
        """Position of the first 0."""
        for r in range(9):
            for c in range(9):
                if self.puzzle.grid[r][c] == 0:
                    return r, c
        return None

    def candidates(self, r, c):
        """Digits that could go in r, c."""
        p = self.puzzle
        result = Chain()
        for d in range(1, 10):
            if d not in p.row(r) and d not in p.column(c) and d not in p.box(r, c):
                result.add(d)
        return result

    def solve(self):
        """True if the puzzle could be filled."""
        spot = self.first_open()
        if spot is None:
            return True
        r, c = spot
        options = self.candidates(r, c)
        for i in range(options.count):
            self.puzzle.grid[r][c] = options.get(i)
            if self.solve():
                return True
            self.puzzle.grid[r][c] = 0
        return False
