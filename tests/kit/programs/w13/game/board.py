from .stack import Stack


class BadPuzzle(Exception):
    """The file breaks the rules."""


class Board:
    """A grid indexed as board[row, col]. Open cells are None."""

    def __init__(self):
        self._values = [None] * 81
        self._stack = Stack()

    def __getitem__(self, key):
        return self._values[key[0] * 9 + key[1]]

    def __setitem__(self, key, value):
        self._values[key[0] * 9 + key[1]] = value

    def fits(self, key, digit):
        """True if digit is not in the row, column or box of key."""
        row, col = key
        for k in range(9):
            in_box = self[row - row % 3 + k // 3, col - col % 3 + k % 3]
            if digit in (self[row, k], self[k, col], in_box):
                return False
        return True

    def candidates(self, key):
        """A stack of the digits that fit."""
        stack = self._stack
        for digit in range(1, 10):
            if self.fits(key, digit):
                stack.push(digit)
        return stack

    def first_open(self):
        """Key of the first open cell, or None."""
        if None not in self._values:
            return None
        return divmod(self._values.index(None), 9)


class Loader:
    """Builds boards from files."""

    def load(self, path):
        """Return a Board or raise BadPuzzle."""
        board = Board()
        with open(path) as stream:
            for n, word in enumerate(stream.read().split()):
                digit = int(word)
                if digit > 9:
                    raise BadPuzzle("a value is too large")
                if digit != 0:
                    if not board.fits(divmod(n, 9), digit):
                        raise BadPuzzle("a value is repeated")
                    board[divmod(n, 9)] = digit
        return board
