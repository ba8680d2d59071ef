"""Sudoku: pencil a digit in, look for a clash, and go deeper only if there is none."""


class Sheet:
    """The puzzle as a flat array."""

    def __init__(self):
        self.squares = [0] * 81

    def fill_from(self, path):
        """Overwrite the sheet with a file."""
        with open(path) as f:
            for k, w in enumerate(f.read().split()):
                self.squares[k] = int(w)

    def blank(self):
        """Index of the first blank, -1 when full."""
        for k in range(81):
            if self.squares[k] == 0:
                return k
        return -1

    def write(self):
        """Print nine rows."""
        for k in range(81):
            print(self.squares[k], end="\n" if k % 9 == 8 else " ")


class ClashFinder:
    """Looks for repeated digits."""

    def related(self, a, b):
        """Do two squares share a row, column or box?"""
        if a // 9 == b // 9 or a % 9 == b % 9:
            return True
        return a // 27 == b // 27 and a % 9 // 3 == b % 9 // 3

    def clashes(self, sheet, k):
        """Is the digit at k also in a related square?"""
        for other in range(81):
            if other != k and sheet.squares[other] == sheet.squares[k] and self.related(k, other):
                return True
        return False

    def clean(self, sheet):
        """The validity test."""
        for k in range(81):
            if sheet.squares[k] > 9:
                return False
            if sheet.squares[k] != 0 and self.clashes(sheet, k):
                return False
        return True


class Pencil:
    """The backtracking part."""

    def __init__(self, sheet, finder):
        self.sheet = sheet
        self.finder = finder

    def attempt(self):
        """Try to finish the sheet."""
        k = self.sheet.blank()
        if k == -1:
            return True
        digit = 1
        while digit <= 9:
            self.sheet.squares[k] = digit
            if not self.finder.clashes(self.sheet, k) and self.attempt():
                return True
            self.sheet.squares[k] = 0
            digit += 1
        return False


class Menu:
    """Prompts."""

    def go(self):
        """Loop over puzzles."""
        sheet = Sheet()
        finder = ClashFinder()
        pencil = Pencil(sheet, finder)
        while True:
            sheet.fill_from(input("File name? "))
            if not finder.clean(sheet):
                print("Puzzle is invalid")
                continue
            if pencil.attempt():
                sheet.write()
            else:
                print("Puzzle has no solution")
            if input("Another one? ").lower() not in ("y", "yes"):
                break


if __name__ == "__main__":
    Menu().go()
