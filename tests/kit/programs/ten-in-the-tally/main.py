"""
Sudoku assignment
I write the digit first and then check if it broke anything.
"""
import sys


class Tally:
    """Counts how many times each digit was seen (instead of a dict)."""

    def __init__(self):
        self.counts = [0] * 10

    def record(self, digit):
        """Count one more."""
        self.counts[digit] += 1

    def has_double(self):
        """Was any digit seen twice?"""
        for digit in range(1, 10):
            if self.counts[digit] > 1:
                return True
        return False


class Region:
    """Parent class of Row, Column and Box."""

    def __init__(self, cells, number):
        self.cells = cells
        self.number = number

    def broken(self):
        """True if the region has a duplicate."""
        tally = Tally()
        for k in range(9):
            tally.record(self.value(k))
        return tally.has_double()


class Row(Region):
    """Left to right."""

    def value(self, k):
        return self.cells[self.number][k]


class Column(Region):
    """Top to bottom."""

    def value(self, k):
        return self.cells[k][self.number]


class Box(Region):
    """3x3, numbered like reading."""

    def value(self, k):
        return self.cells[self.number // 3 * 3 + k // 3][self.number % 3 * 3 + k % 3]


class Game:
    """One puzzle."""

    def __init__(self, filename):
        with open(filename) as f:
            self.cells = [list(map(int, f.readline().split())) for _ in range(9)]

    def conflict(self, r, c):
        """Check the three regions of a cell."""
        if Row(self.cells, r).broken():
            return True
        if Column(self.cells, c).broken():
            return True
        return Box(self.cells, r // 3 * 3 + c // 3).broken()

    def acceptable(self):
        """Check the puzzle before solving."""
        return not any(self.conflict(r, c) for r in range(9) for c in range(9))

    def output(self):
        for row in self.cells:
            print(*row, sep="")


class Robot:
    """Solves a Game."""

    def __init__(self, game):
        self.game = game

    def hole(self):
        for r in range(9):
            for c in range(9):
                if self.game.cells[r][c] == 0:
                    return r, c

    def think(self):
        """Recursive backtracking."""
        where = self.hole()
        if not where:
            return True
        r, c = where
        for guess in range(1, 10):
            self.game.cells[r][c] = guess
            if not self.game.conflict(r, c) and self.think():
                return True
            self.game.cells[r][c] = 0
        return False


def main():
    """Menu."""
    while True:
        game = Game(input("Give me a puzzle: "))
        if not game.acceptable():
            print("That one is invalid")
            continue
        if Robot(game).think():
            game.output()
        else:
            print("That one has no solution")
        if input("Y to continue: ") not in ("Y", "y", "yes"):
            sys.exit()


main()
