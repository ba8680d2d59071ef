"""The board and how it is read."""


class BadPuzzle(Exception):
    """The givens break a rule."""


class Board:
    """A grid in which None marks an open cell."""

    def __init__(self) -> None:
        self._cells = [[None] * 9 for _ in range(9)]

    def put(self, row: int, col: int, digit: int) -> None:
        """Write a digit."""
        self._cells[row][col] = digit

    def erase(self, row: int, col: int) -> None:
        """Open a cell again."""
        self._cells[row][col] = 0

    def is_open(self, row: int, col: int) -> bool:
        return self._cells[row][col] is None

    def fits(self, row: int, col: int, digit: int) -> bool:
        """Whether the row, column and box all lack the digit."""
        top, left = row - row % 3, col - col % 3
        for i in range(9):
            if self._cells[row][i] == digit or self._cells[i][col] == digit:
                return False
            if self._cells[top + i // 3][left + i % 3] == digit:
                return False
        return True

    def __str__(self) -> str:
        return "\n".join(" ".join(str(v) for v in row) for row in self._cells)


class Loader:
    """Turns a file into a Board."""

    def load(self, path: str) -> Board:
        """Read the file, checking each given as it is placed."""
        board = Board()
        with open(path) as file:
            for row, line in enumerate(file):
                for col, word in enumerate(line.split()):
                    digit = int(word)
                    if digit > 9:
                        raise BadPuzzle("a value is too large")
                    if digit != 0:
                        if not board.fits(row, col, digit):
                            raise BadPuzzle("a value is repeated")
                        board.put(row, col, digit)
        return board
