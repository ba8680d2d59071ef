"""Sudoku lab: start with 1-9 and cross digits off."""

SIZE = 9


class BadPuzzle(Exception):
    """The givens break a rule."""


class Bag:
    """A list in a fixed array."""

    def __init__(self):
        self._slots = [0] * SIZE
        self._used = 0

    def __len__(self):
        return self._used

    def __getitem__(self, i):
        if i >= self._used:
            raise IndexError(i)
        return self._slots[i]

    def append(self, item):
        self._slots[self._used] = item
        self._used += 1

    def find(self, item):
        """Index of item, or -1."""
        for i in range(self._used):
            if self._slots[i] == item:
                return i
        return -1

    def discard(self, item):
        """Remove item if it is there, closing the gap."""
        at = self.find(item)
        if at <= 0:
            return
        for i in range(at, self._used - 1):
            self._slots[i] = self._slots[i + 1]
        self._used -= 1


class Grid:
    """The puzzle."""

    def __init__(self, path):
        with open(path) as source:
            numbers = source.read().split()
        self.m = [[int(numbers[r * SIZE + c]) for c in range(SIZE)] for r in range(SIZE)]

    def candidates(self, r, c):
        """Digits that no other cell of the row, column or box has."""
        bag = Bag()
        for digit in range(1, SIZE + 1):
            bag.append(digit)
        for k in range(SIZE):
            if k != c:
                bag.discard(self.m[r][k])
            if k != r:
                bag.discard(self.m[k][c])
            br, bc = r - r % 3 + k // 3, c - c % 3 + k % 3
            if (br, bc) != (r, c):
                bag.discard(self.m[br][bc])
        return bag

    def verify(self):
        """Every given has to be a candidate of its own cell."""
        for r in range(SIZE):
            for c in range(SIZE):
                if self.m[r][c] and self.candidates(r, c).find(self.m[r][c]) < 0:
                    raise BadPuzzle(f"row {r + 1}")


class Engine:
    """Recursive search."""

    def blank(self, grid):
        for r in range(SIZE):
            for c in range(SIZE):
                if grid.m[r][c] == 0:
                    return r, c
        return None

    def search(self, grid):
        """Complete the grid if possible."""
        where = self.blank(grid)
        if where is None:
            return True
        r, c = where
        for digit in grid.candidates(r, c):
            grid.m[r][c] = digit
            if self.search(grid):
                return True
        grid.m[r][c] = 0
        return False


class Session:
    """The dialogue."""

    def report(self, grid):
        """Solve and print."""
        if Engine().search(grid):
            for row in grid.m:
                print("  ".join(str(d) for d in row))
        else:
            print("The puzzle has no solution.")

    def run(self):
        """Loop until the user stops."""
        while True:
            try:
                grid = Grid(input("Puzzle path: "))
                grid.verify
            except BadPuzzle as problem:
                print("Invalid puzzle:", problem)
                continue
            self.report(grid)
            if input("Another? ").strip().lower() not in ("y", "yes"):
                break


if __name__ == "__main__":
    Session().run()
