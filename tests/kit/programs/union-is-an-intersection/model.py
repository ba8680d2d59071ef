from digitset import DigitSet


class PuzzleError(Exception):
    """The givens break a rule."""


class Grid:
    """Cells, plus a record of what each row, column and box has used."""

    def __init__(self) -> None:
        self.cells = [[0] * 9 for _ in range(9)]
        self.rows = [DigitSet() for _ in range(9)]
        self.cols = [DigitSet() for _ in range(9)]
        self.boxes = [DigitSet() for _ in range(9)]

    @staticmethod
    def box_of(r: int, c: int) -> int:
        """Boxes are numbered 0..8 in reading order."""
        return 3 * (r // 3) + c // 3

    def used(self, r: int, c: int) -> DigitSet:
        """Digits that (r, c) cannot take."""
        return self.rows[r].union(self.cols[c]).union(self.boxes[self.box_of(r, c)])

    def place(self, r: int, c: int, digit: int) -> None:
        """Write a digit and record it."""
        self.cells[r][c] = digit
        self.rows[r].add(digit)
        self.cols[c].add(digit)
        self.boxes[self.box_of(r, c)].add(digit)

    def erase(self, r: int, c: int) -> None:
        """Reverse place()."""
        digit = self.cells[r][c]
        self.cells[r][c] = 0
        self.rows[r].discard(digit)
        self.cols[c].discard(digit)
        self.boxes[self.box_of(r, c)].discard(digit)


class Loader:
    """Turns a file into a Grid."""

    def load(self, path: str) -> Grid:
        """Read path. Raises PuzzleError on bad givens."""
        grid = Grid()
        with open(path, encoding="utf-8") as source:
            for r, line in enumerate(source):
                for c, word in enumerate(line.split()):
                    value = int(word)
                    if value == 0:
                        continue
                    if value > 9:
                        raise PuzzleError("a value is too large")
                    if value in grid.used(r, c):
                        raise PuzzleError("a value is repeated")
                    grid.place(r, c, value)
        return grid
