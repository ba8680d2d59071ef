"""The board and its rules."""
from hashset import HashSet


class Board:
    """A 9 by 9 array."""

    def __init__(self, path):
        with open(path) as source:
            self.a = [[int(t) for t in source.readline().split()] for _ in range(9)]

    def row(self, r):
        return tuple(self.a[r])

    def column(self, c):
        return tuple(self.a[r][c] for r in range(9))

    def block(self, r, c):
        """The nine values of the block that (r, c) is in."""
        r0, c0 = r // 3 * 3, c // 3 * 3
        return tuple(self.a[r0 + k // 3][c0 + k % 3] for k in range(9))

    def write(self):
        """Print the board."""
        for r in range(9):
            print(" ".join(map(str, self.a[r])))


class Referee:
    """Knows the rules."""

    def __init__(self, board):
        self.board = board

    def clean(self, values):
        """No repeats and no big numbers in these nine."""
        seen = HashSet()
        for v in values:
            if v > 9:
                return False
            if v > 0 and not seen.insert(v):
                return False
        return True

    def accepts(self):
        """Is the whole board clean?"""
        for i in range(9):
            if not (self.clean(self.board.row(i)) and self.clean(self.board.column(i))):
                return False
        for r in range(0, 6, 3):
            for c in range(0, 6, 3):
                if not self.clean(self.board.block(r, c)):
                    return False
        return True

    def taken(self, r, c):
        """The digits that (r, c) cannot be."""
        found = HashSet()
        for unit in (self.board.row(r), self.board.column(c), self.board.block(r, c)):
            for v in unit:
                if v > 0:
                    found.insert(v)
        return found
