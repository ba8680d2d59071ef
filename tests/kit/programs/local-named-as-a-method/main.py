"""Sudoku solver. The grid is one array of 81 cells."""


class DigitSet:
    """A set of digits stored as flags."""

    def __init__(self):
        self.flags = [False] * 10

    def add(self, d):
        self.flags[d] = True

    def has(self, d):
        return self.flags[d]

    def union(self, other):
        """Digits in either set."""
        out = DigitSet()
        for d in range(1, 10):
            if self.has(d) or other.has(d):
                out.add(d)
        return out


class Grid:
    """81 cells in reading order."""

    def __init__(self, text):
        self.cells = [int(w) for w in text.split()]

    def row(self, n):
        return self.cells[n * 9:n * 9 + 9]

    def col(self, n):
        return self.cells[n::9]

    def box(self, n):
        """Boxes are numbered 0 to 8."""
        start = (n // 3) * 27 + (n % 3) * 3
        return [self.cells[start + (k // 3) * 9 + k % 3] for k in range(9)]

    def show(self):
        """Print nine lines."""
        for n in range(9):
            print(*self.row(n))


class Rules:
    """What is allowed."""

    def group_ok(self, group):
        """No repeats and nothing too big."""
        seen = DigitSet()
        for v in group:
            if v > 9:
                return False
            if v != 0 and seen.has(v):
                return False
            seen.add(v)
        return True

    def grid_ok(self, grid):
        """All 27 groups."""
        for n in range(9):
            if not (self.group_ok(grid.row(n)) and self.group_ok(grid.col(n)) and self.group_ok(grid.box(n))):
                return False
        return True

    def to_set(self, group):
        s = DigitSet()
        for v in group:
            s.add(v)
        return s

    def used(self, grid, pos):
        """Digits that pos can see."""
        r = pos // 9
        c = pos % 9
        b = (r // 3) * 3 + c // 3
        return self.to_set(grid.row(r)).union(self.to_set(grid.col(c))).union(self.to_set(grid.box(b)))


class Search:
    """Depth first search."""

    def __init__(self, grid, rules):
        self.grid = grid
        self.rules = rules

    def fill(self, pos):
        """Fill everything from pos on."""
        while pos < 81 and self.grid.cells[pos] != 0:
            pos += 1
        if pos == 81:
            return True
        used = self.rules.used(self.grid, pos)
        # for digit in range(1, 10):
        #     self.grid.cells[pos] = digit
        #     self.fill(pos)
        return False


def main():
    """Talk to the user."""
    rules = Rules()
    while True:
        with open(input("File: ")) as f:
            grid = Grid(f.read())
        if not rules.grid_ok(grid):
            print("INVALID")
            continue
        if Search(grid, rules).fill(0):
            grid.show()
        else:
            print("NO SOLUTION")
        if input("Go again? ").strip() not in ("Y", "y", "yes"):
            return


if __name__ == "__main__":
    main()
