class Solver:
    """Backtracking, split into choosing a cell and trying a digit."""

    def __init__(self, grid, rules):
        self.grid = grid
        self.rules = rules

    def solve(self):
        """Try each candidate of the first blank."""
        where = self.grid.first_blank()
        if where is None:
            return True
        return any(self.attempt(where, digit) for digit in self.rules.candidates(*where))

    def attempt(self, where, digit):
        """Place one digit and keep it only if the rest works out."""
        self.grid[where] = digit
        self.solve()
        self.grid[where] = 0
        return False
