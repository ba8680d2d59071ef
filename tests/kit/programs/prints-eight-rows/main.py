"""Sudoku the way I do it in the newspaper: write 1-9 and cross out."""
from chain import Chain


class Puzzle:
    """The squares."""

    def __init__(self):
        self.squares = [[0 for c in range(9)] for r in range(9)]

    def load(self, name):
        """Read from a file."""
        with open(name) as f:
            for r in range(9):
                for c, word in enumerate(f.readline().split()):
                    self.squares[r][c] = int(word)

    def first_blank(self):
        """Row and column of the first blank."""
        for r in range(9):
            for c in range(9):
                if self.squares[r][c] == 0:
                    return r, c
        return None

    def show(self):
        for r in range(8):
            if r == 3 or r == 6:
                print("-" * 17)
            print(*self.squares[r])


class Referee:
    """Knows the rules."""

    def area_ok(self, puzzle, top, left, height, width):
        """A row, a column and a box are all just rectangles."""
        seen = Chain()
        for r in range(top, top + height):
            for c in range(left, left + width):
                n = puzzle.squares[r][c]
                if n > 9 or seen.has(n):
                    return False
                if n != 0:
                    seen.add_front(n)
        return True

    def allows(self, puzzle):
        for i in range(9):
            if not self.area_ok(puzzle, i, 0, 1, 9):
                return False
            if not self.area_ok(puzzle, 0, i, 9, 1):
                return False
            if not self.area_ok(puzzle, i // 3 * 3, i % 3 * 3, 3, 3):
                return False
        return True


class Player:
    """Does the guessing."""

    def __init__(self, puzzle):
        self.puzzle = puzzle

    def possibles(self, row, col):
        """Start with all nine and cross out."""
        left = Chain()
        for n in range(9, 0, -1):
            left.add_front(n)
        sq = self.puzzle.squares
        for i in range(9):
            left.cross_out(sq[row][i])
            left.cross_out(sq[i][col])
            left.cross_out(sq[row // 3 * 3 + i // 3][col // 3 * 3 + i % 3])
        return left

    def play(self):
        """Guess, go on, rub out."""
        spot = self.puzzle.first_blank()
        if spot is None:
            return True
        row, col = spot
        for n in self.possibles(row, col):
            self.puzzle.squares[row][col] = n
            if self.play():
                return True
            self.puzzle.squares[row][col] = 0
        return False


def main():
    again = "Y"
    while again in ("Y", "y", "yes"):
        puzzle = Puzzle()
        puzzle.load(input("Which puzzle? "))
        while not Referee().allows(puzzle):
            print("Sorry, that one is invalid.")
            puzzle.load(input("Which puzzle? "))
        if Player(puzzle).play():
            puzzle.show()
        else:
            print("Sorry, no solution.")
        again = input("Go again? ")


main()
