class Rule:
    """A group of nine cells may hold a digit only once."""

    def kept(self, grid, row, column):
        """Is this cell's digit alone in its group?"""
        return self.group(grid, row, column).count(grid[row][column]) == 1


class RowRule(Rule):
    """Across."""

    def group(self, grid, row, column):
        return grid[row]


class ColumnRule(Rule):
    """Down."""

    def group(self, grid, row, column):
        return [grid[k][column] for k in range(9)]


class BoxRule(Rule):
    """Within a box."""

    def group(self, grid, row, column):
        top = row // 3 * 3
        left = column // 3 * 3
        return [grid[top + a][left + b] for a in range(3) for b in range(3)]


class Referee:
    """Applies all of the rules."""

    def __init__(self):
        self.rules = (RowRule(), ColumnRule(), BoxRule())

    def allows(self, grid, row, column):
        """Does one filled cell keep every rule?"""
        return all(rule.kept(grid, row, column) for rule in self.rules)

    def approves(self, grid):
        """Are all of the givens acceptable?"""
        for row in range(9):
            for column in range(9):
                if grid[row][column] > 9:
                    return False
                if grid[row][column] and not self.allows(grid, row, column):
                    return False
        return True
