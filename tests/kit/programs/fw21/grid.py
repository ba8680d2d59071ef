from digits import DigitSet


class Grid:
    """The puzzle, indexed as grid[row, col]."""

    def __init__(self):
        self._cells = [0] * 81

    @classmethod
    def from_file(cls, path):
        """Build a grid from a puzzle file."""
        grid = cls()
        with open(path) as source:
            for row, line in enumerate(source):
                for col, word in enumerate(line.split()):
                    grid[row, col] = int(word)
        return grid

    def __getitem__(self, where):
        return self._cells[where[0] * 9 + where[1]]

    def __setitem__(self, where, value):
        self._cells[where[0] * 9 + where[1]] = value

    def first_blank(self):
        """The first open (row, col), or None."""
        for index in range(81):
            if self._cells[index] == 0:
                return divmod(index, 9)
        return None

    def __str__(self):
        text = ""
        for row in range(9):
            text += "  ".join(str(self[row, col]) for col in range(9)) + "\n"
        return text


class Rules:
    """What may go where."""

    def __init__(self, grid):
        self.grid = grid

    def seen_from(self, row, col):
        """Digits in the other cells of this row, column and box."""
        lines = DigitSet()
        box = DigitSet()
        for k in range(9):
            if k != col:
                lines.add(self.grid[row, k])
            if k != row:
                lines.add(self.grid[k, col]
            spot = (row // 3 * 3 + k // 3, col // 3 * 3 + k % 3)
            if spot != (row, col):
                box.add(self.grid[spot])
        return lines.union(box)

    def candidates(self, row, col):
        """Digits that could go in this cell."""
        return self.seen_from(row, col).complement()

    def consistent(self):
        """Are the givens acceptable?"""
        for row in range(9):
            for col in range(9):
                value = self.grid[row, col]
                if value > 9 or (value and value in self.seen_from(row, col)):
                    return False
        return True
