from dynarray import DynArray


class PuzzleError(Exception):
    """The file violates a rule."""


class Field:
    """The playing field."""

    def __init__(self, path):
        self.numbers = [[0] * 9 for _ in range(9)]
        with open(path) as file:
            for z in range(9):
                for s, word in enumerate(file.readline().split()):
                    self.numbers[z][s] = int(word)

    def neighbours(self, z, s):
        """The filled values in the same line (z), column (s) and square."""
        found = DynArray()
        for a in range(9):
            for b in range(9):
                same_square = a // 3 == z // 3 and b // 3 == s // 3
                if (a == z or b == s or same_square) and (a, b) != (z, s):
                    if self.numbers[a][b] != 0:
                        found.append(self.numbers[a][b])
        return found

    def control(self):
        """Raises PuzzleError, if a value is too big or double."""
        for z in range(9):
            for s in range(9):
                value = self.numbers[z][s]
                if value > 9:
                    raise PuzzleError("a value is too big")
                if self.neighbours(z, s).contains(value):
                    raise PuzzleError("a value is double")

    def output(self):
        for line in self.numbers:
            print(*line)
