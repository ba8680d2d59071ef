import copy

from digitset import DigitSet


class Snapshot:
    """One node of the search tree."""

    def __init__(self, rows):
        self.rows = rows

    def units(self, y, x):
        """The row, column and box through a square."""
        column = tuple(row[x] for row in self.rows)
        box = tuple(self.rows[y // 3 * 3 + k // 3][x // 3 * 3 + k % 3] for k in range(9))
        return self.rows[y], column, box

    def taken(self, y, x):
        """Digits that the square can see."""
        seen = DigitSet()
        for unit in self.units(y, x):
            for digit in unit:
                seen.add(digit)
        return seen

    def hole(self):
        """Where the first zero is, or (-1, -1)."""
        for y, row in enumerate(self.rows):
            if 0 in row:
                return y, row.index(0)
        return -1, -1

    def child(self, y, x, digit):
        """A copy with one more square filled."""
        rows = copy.copy(self.rows)
        rows[y][x] = digit
        return Snapshot(rows)

    def consistent(self):
        """Does it obey the rules so far?"""
        for y in range(9):
            for x in range(9):
                digit = self.rows[y][x]
                if digit > 9:
                    return False
                if digit and any(u.count(digit) > 1 for u in self.units(y, x)):
                    return False
        return True
