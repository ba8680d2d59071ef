"""Sudoku made of nine Box objects, each a little 3x3 grid."""


class Box:
    """One 3x3 box."""

    def __init__(self):
        self.spots = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]

    def tally(self, counts):
        """Add my digits to counts."""
        for line in self.spots:
            for v in line:
                counts[v] += 1


class BigGrid:
    """Three by three boxes. x is across and y is down."""

    def __init__(self):
        self.boxes = [[Box() for _ in range(3)] for _ in range(3)]

    def at(self, x, y):
        """Read a cell."""
        return self.boxes[y // 3][x // 3].spots[y % 3][x % 3]

    def change(self, x, y, v):
        """Write a cell."""
        self.boxes[y // 3][x // 3].spots[y % 3][x % 3] = v

    def census(self, x, y):
        """How often each digit appears in the row, column and box."""
        counts = [0] * 10
        for k in range(9):
            counts[self.at(k, y)] += 1
            counts[self.at(x, k)] += 1
        self.boxes[y // 3][x // 3].tally(counts)
        return counts


class Inspector:
    """Loads a puzzle and inspects it on the way in."""

    def admit(self, path):
        """A BigGrid, or None if the puzzle is against the rules."""
        grid = BigGrid()
        with open(path) as f:
            for y, line in enumerate(f):
                for x, word in enumerate(line.split()):
                    v = int(word)
                    if v > 9 or (v != 0 and grid.census(x, y)[v] > 0):
                        return None
                    grid.change(x, y, v)
        return grid


class Strategy:
    """Backtracking, with a count of placements."""

    def __init__(self, grid):
        self.grid = grid
        self.placements = 0

    def advance(self, x, y):
        """First open cell at or after (x, y). y is 9 if there is none."""
        while y < 9 and self.grid.at(x, y) != 0:
            x += 1
            if x == 9:
                x = 0
                y += 1
        return x, y

    def solve(self):
        """Start the search."""
        return self._descend(0, 0)

    def _descend(self, x, y):
        """Search from (x, y)."""
        x, y = self.advance(x, y)
        if y == 9:
            return True
        counts = self.grid.census(x, y)
        for v in (1, 3, 5, 7, 9, 2, 4, 6, 8):
            if counts[v] == 0:
                self.grid.change(x, y, v)
                self.placements += 1
                if self._descend(x, y):
                    return True
                self.grid.change(x, y, 0)
        return False


def main():
    """Dialogue."""
    while True:
        grid = Inspector().admit(input("Give me a puzzle file >> "))
        if grid is None:
            print("That file is invalid.")
            continue
        strategy = Strategy(grid)
        if strategy.solve():
            print("Done after", strategy.placements, "placements.")
            for y in range(9):
                print(*(grid.at(x, y) for x in range(9)))
        else:
            print("No solution, sorry.")
        if input("Play on? >> ").strip() != "Y":
            break


if __name__ == "__main__":
    main()
