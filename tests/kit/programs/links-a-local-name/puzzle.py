from chain import Chain


class Puzzle:
    """The 9x9 grid."""

    def __init__(self, path):
        with open(path) as f:
            self.grid = [[int(x) for x in f.readline().split()] for _ in range(9)]

    def row(self, r):
        return [self.grid[r][c] for c in range(9)]

    def column(self, c):
        return [self.grid[r][c] for r in range(9)]

    def box(self, r, c):
        """The nine values in the box around r, c."""
        top = r - r % 3
        left = c - c % 3
        return [self.grid[top + i // 3][left + i % 3] for i in range(9)]

    def group_ok(self, values):
        """No repeats and nothing too big."""
        seen = Chain()
        for v in values:
            if v > 9:
                return False
            if v != 0 and seen.has(v):
                return False
            seen.add(v)
        return True

    def is_legal(self):
        """Check all 27 groups."""
        for i in range(9):
            if not self.group_ok(self.row(i)):
                return False
            if not self.group_ok(self.column(i)):
                return False
            if not self.group_ok(self.box(i // 3 * 3, i % 3 * 3)):
                return False
        return True

    def display(self):
        for row in self.grid:
            print(" ".join(str(v) for v in row))
