# Sudoku - I keep each row as a string because we can't use sets

DIGITS = "123456789"


class Sheet:
    # nine strings, a dot means empty
    def __init__(self, lines):
        self.lines = lines

    def across(self, r):
        return self.lines[r]

    def down(self, c):
        # build the column
        letters = ""
        for line in self.lines:
            letters += line[c]
        return letters

    def block(self, r, c):
        # build the 3x3
        r = r // 3 * 3
        c = c // 3 * 3
        return self.lines[r][c:c+3] + self.lines[r+1][c:c+3] + self.lines[r+2][c:c+3]

    def put(self, r, c, letter):
        # swap one character
        old = self.lines[r]
        self.lines[r] = old[:c] + letter + old[c+1:]

    def write_out(self):
        for line in self.lines:
            print(" ".join(line))


class Reader:
    # turns a file into a Sheet
    def convert(self, word):
        # X marks a number that is too big
        if word == "0":
            return "."
        if int(word) > 9:
            return "X"
        return word

    def load(self, path):
        lines = [""] * 9
        with open(path) as f:
            for r in range(9):
                for word in f.readline().split():
                    lines[r] += self.convert(word)
        return Sheet(lines)


class Judge:
    # looks for mistakes in the puzzle
    def bad(self, letters):
        # one row, column or block
        for d in DIGITS:
            if letters.count(d) > 1:
                return True
        return "X" in letters

    def passes(self, sheet):
        # the whole thing
        for n in range(9):
            if self.bad(sheet.across(n)) or self.bad(sheet.down(n)):
                return False
        for r in (0, 3, 6):
            for c in (0, 3, 6):
                if self.bad(sheet.block(r, c)):
                    return False
        return True


class Filler:
    # fills in the dots
    def fill(self, sheet):
        # find a dot and try everything there
        where = "".join(sheet.lines).find(".")
        if where < 0:
            sheet.write_out()
            return
        r = where // 9
        c = where % 9
        used = sheet.across(r) + sheet.down(c) + sheet.block(r, c)
        for d in DIGITS:
            if d not in used:
                sheet.put(r, c, d)
                self.fill(sheet)
                sheet.put(r, c, ".")
        print("Oops, no solution")


def one_round():
    # get a good puzzle and solve it
    sheet = Reader().load(input("Puzzle path please: "))
    while not Judge().passes(sheet):
        print("Oops, invalid puzzle")
        sheet = Reader().load(input("Puzzle path please: "))
    Filler().fill(sheet)


one_round()
while input("Keep going? ") in ("Y", "y", "yes"):
    one_round()
