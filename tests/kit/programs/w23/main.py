# Sudoku with no arrays at all: the board is a chain of 81 squares.


class Square:
    """A node of the chain."""

    def __init__(self, number, digit):
        self.row = number // 9
        self.col = number % 9
        self.box = (self.row // 3, self.col // 3)
        self.digit = digit
        self.next = None

    def sees(self, other):
        """Different squares in the same row, column or box."""
        if other is self:
            return False
        return self.row == other.row or self.col == other.col or self.box == other.box


class Chain:
    """The squares in reading order."""

    def __init__(self, path):
        self.first = None
        last = None
        with open(path) as f:
            for number, word in enumerate(f.read().split()):
                square = Square(number, int(word))
                if last is None:
                    self.first = square
                else:
                    last.next = square
                last = square

    def visible(self, square, digit):
        """Can square see digit anywhere?"""
        walker = self.first
        while walker is not None:
            if walker.digit == digit and square.sees(walker):
                return True
            walker = walker.next
        return False

    def well_formed(self):
        """Validity test."""
        walker = self.first
        while walker is not None:
            if walker.digit > 0 and self.visible(walker, walker.digit):
                return False
            walker = walker.next
        return True

    def dump(self):
        """Print the board."""
        walker = self.first
        while walker is not None:
            print("", walker.digit, end="")
            if walker.col == 8:
                print()
            walker = walker.next


class Filler:
    """Recursive search down the chain."""

    def __init__(self, chain):
        self.chain = chain

    def fill(self, square):
        """Fill the open squares from this one on."""
        while square is not None and square.digit != 0:
            square = square.next
        if square is None:
            return True
        for digit in range(1, 10):
            if not self.chain.visible(square, digit):
                square.digit = digit
                if self.fill(square.next):
                    return True
        square.digit = 0
        return False


class Shell:
    """Talks to the user."""

    def play(self):
        """One puzzle, then maybe another."""
        chain = Chain(input("Load: "))
        if not chain.well_formed():
            print("Error - invalid puzzle")
            self.play()
            return
        if Filler(chain).fill(chain.first):
            chain.dump()
        else:
            print("Result - no solution")
        if input("Continue: ").lower() in ("y", "yes"):
            self.play()


Shell().play()
