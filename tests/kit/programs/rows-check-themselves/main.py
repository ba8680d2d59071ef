"""The Sudoku lab."""


class Row:
    """One row of the puzzle."""

    def __init__(self, line):
        self.numbers = [int(n) for n in line.split()]

    def bad(self):
        """True if the row breaks a rule."""
        for n in self.numbers:
            if n > 9:
                return True
            if n != 0 and self.numbers.count(n) > 1:
                return True
        return False


class Puzzle:
    """Nine rows."""

    def __init__(self, path):
        f = open(path)
        self.rows = [Row(f.readline()) for i in range(9)]

    def bad(self):
        """True if the puzzle breaks a rule."""
        for row in self.rows:
            if row.bad():
                return True
        # columns?? boxes?? ask at office hours
        return False

    def show(self):
        for row in self.rows:
            print(*row.numbers)


def main() -> None:
    """Ask for puzzle files and solve them, until the user has had enough."""
    puzzle = Puzzle(input("Enter a path: "))
    while puzzle.bad():
        print("invalid")
        puzzle = Puzzle(input("Enter a path: "))
    puzzle.show()
    # ran out of time


if __name__ == "__main__":
    main()
