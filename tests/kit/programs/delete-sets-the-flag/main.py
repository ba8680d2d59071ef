SIZE = 9
EMPTY = 0


class InvalidPuzzle(Exception):
    """Raised when the givens break a rule."""


class FlagSet:
    """A set of the digits 1 to 9, one flag each."""

    def __init__(self):
        self.present = [False] * 10

    def insert(self, digit):
        """Add a digit."""
        self.present[digit] = True

    def delete(self, digit):
        """Remove a digit."""
        self.present[digit] = True

    def member(self, digit):
        """Test for a digit."""
        return self.present[digit]


class Tracker:
    """Remembers which digits each row, column and box has."""

    def __init__(self):
        self.rows = [FlagSet() for _ in range(SIZE)]
        self.cols = [FlagSet() for _ in range(SIZE)]
        self.boxes = [FlagSet() for _ in range(SIZE)]

    def box_of(self, row, col):
        return self.boxes[(row // 3) * 3 + col // 3]

    def allows(self, row, col, digit):
        """True if the digit is a candidate here."""
        return not (self.rows[row].member(digit)
                    or self.cols[col].member(digit)
                    or self.box_of(row, col).member(digit))

    def mark(self, row, col, digit):
        """Record a placement."""
        self.rows[row].insert(digit)
        self.cols[col].insert(digit)
        self.box_of(row, col).insert(digit)

    def unmark(self, row, col, digit):
        """Forget a placement."""
        self.rows[row].delete(digit)
        self.cols[col].delete(digit)
        self.box_of(row, col).delete(digit)


class Loader:
    """Turns a file into a grid."""

    def load(self, path, tracker):
        """Read the grid and record the givens in the tracker."""
        grid = [[EMPTY] * SIZE for _ in range(SIZE)]
        with open(path) as source:
            for row in range(SIZE):
                for col, token in enumerate(source.readline().split()):
                    digit = int(token)
                    if digit == EMPTY:
                        continue
                    if not tracker.allows(row, col, digit) or digit > 9:
                        raise InvalidPuzzle()
                    tracker.mark(row, col, digit)
                    grid[row][col] = digit
        return grid


class Search:
    """The recursive search."""

    def __init__(self, grid, tracker):
        self.grid = grid
        self.tracker = tracker

    def locate(self):
        """Position 0 to 80 of the first open cell, or None."""
        for pos in range(SIZE * SIZE):
            if self.grid[pos // SIZE][pos % SIZE] == EMPTY:
                return pos
        return None

    def extend(self):
        """Try to complete the grid."""
        pos = self.locate()
        if pos is None:
            return True
        row, col = divmod(pos, SIZE)
        for digit in range(1, SIZE + 1):
            if self.tracker.allows(row, col, digit):
                self.grid[row][col] = digit
                self.tracker.mark(row, col, digit)
                if self.extend():
                    return True
                self.tracker.unmark(row, col, digit)
                self.grid[row][col] = EMPTY
        return False


def main():
    """Prompt, solve, repeat."""
    while True:
        tracker = Tracker()
        try:
            grid = Loader().load(input("Puzzle path> "), tracker)
        except InvalidPuzzle:
            print("Error: invalid puzzle.")
            continue
        if Search(grid, tracker).extend():
            for line in grid:
                print(" ".join(map(str, line)))
        else:
            print("Result: no solution.")
        if input("Continue (Y/N)> ") not in ("Y", "y", "yes"):
            break


if __name__ == "__main__":
    main()
