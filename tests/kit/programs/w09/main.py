"""Sudoku solver that keeps tables of which digits are in use."""
import itertools


class Ledger:
    """in_row[r][d] says whether row r has d. Same for columns and boxes."""

    def __init__(self):
        self.in_row = [[False] * 10 for _ in range(9)]
        self.in_col = [[False] * 10 for _ in range(9)]
        self.in_box = [[False] * 10 for _ in range(9)]

    def allows(self, r, c, d):
        """Is d unused around (r, c)?"""
        return not (self.in_row[r][d] or self.in_col[c][d] or self.in_box[r // 3 * 3 + c // 3][d])

    def note(self, r, c, d, used):
        """Switch d on or off around (r, c)."""
        self.in_row[r][d] = used
        self.in_col[c][d] = used
        self.in_box[r // 3 * 3 + c // 3][d] = used

    def register(self, grid):
        """Enter the givens. False when they break a rule."""
        for r, c in itertools.product(range(9), repeat=2):
            d = grid[r][c]
            if d:
                if d > 9 or not self.allows(r, c, d):
                    return False
                self.note(r, c, d, True)
        return True


class GridIO:
    """Reading and printing."""

    def read(self, path):
        """File to 9x9 array."""
        grid = [[0] * 9 for _ in range(9)]
        with open(path, encoding="utf-8") as f:
            for r, line in enumerate(f):
                for c, text in enumerate(line.split()):
                    grid[r][c] = int(text)
        return grid

    def show(self, grid):
        """9x9 array to screen."""
        for r in range(9):
            if r % 3 == 0:
                print("=" * 17)
            print(*grid[r])
        print("=" * 17)


class Search:
    """Backtracking."""

    def __init__(self, ledger):
        self.ledger = ledger

    def run(self, grid):
        """Complete grid in place."""
        ledger = self.ledger

        def step(pos):
            """Fill positions pos to 80."""
            if pos == 80:
                return True
            r, c = divmod(pos, 9)
            if grid[r][c]:
                return step(pos + 1)
            for d in range(1, 10):
                if not ledger.allows(r, c, d):
                    continue
                grid[r][c] = d
                ledger.note(r, c, d, True)
                if step(pos + 1):
                    return True
                ledger.note(r, c, d, False)
                grid[r][c] = 0
            return False

        return step(0)


def main():
    """Ask, solve, repeat."""
    io = GridIO()
    while True:
        grid = io.read(input("Where is the puzzle? "))
        ledger = Ledger()
        if not ledger.register(grid):
            print("The givens are invalid.")
            continue
        if Search(ledger).run(grid):
            io.show(grid)
        else:
            print("I found no solution.")
        if input("Go again? ").casefold() not in ("y", "yes"):
            return


if __name__ == "__main__":
    main()
