# Sudoku. Every row is kept as a nine digit number, e.g. 3020600 for 003020600

class NumberGrid:
    # nine numbers
    def __init__(self):
        self.rows = [0] * 9
        self.tooBig = False

    # digit c of row r, counting from the left
    def digit(self, r, c):
        return self.rows[r] // 10 ** (8 - c) % 10

    # add d in at that place
    def addDigit(self, r, c, d):
        self.rows[r] = self.rows[r] + d * 10 ** (8 - c)

    # subtract it off again
    def takeDigit(self, r, c, d):
        self.rows[r] = self.rows[r] - d * 10 ** (8 - c)

    # read the file
    def fromFile(self, path):
        with open(path) as infile:
            for r in range(9):
                for word in infile.readline().split():
                    if int(word) > 9:
                        self.tooBig = True
                    self.rows[r] = self.rows[r] * 10 + int(word)

    def output(self):
        for r in range(9):
            print(" ".join(str(self.rows[r]).zfill(9)))


class Counter9:
    # counts how often each digit came up
    def __init__(self):
        self.counts = [0] * 10

    def bump(self, d):
        self.counts[d] += 1

    # True if some digit came twice
    def anyTwice(self):
        for d in range(1, 10):
            if self.counts[d] > 1:
                return True
        return False

    def missing(self, d):
        return self.counts[d] == 0


class Inspector:
    # looks at rows columns and boxes
    def __init__(self, grid):
        self.grid = grid

    # count a rectangle of cells
    def count(self, counter, r0, c0, height, width):
        for r in range(r0, r0 + height):
            for c in range(c0, c0 + width):
                counter.bump(self.grid.digit(r, c))
        return counter

    # test the starting grid
    def passes(self):
        if self.grid.tooBig:
            return False
        for i in range(9):
            if self.count(Counter9(), i, 0, 1, 9).anyTwice():
                return False
            if self.count(Counter9(), 0, i, 9, 1).anyTwice():
                return False
            if self.count(Counter9(), i // 3 * 3, i % 3 * 3, 3, 3).anyTwice():
                return False
        return True

    # everything a cell can see
    def visible(self, r, c):
        counter = Counter9()
        self.count(counter, r, 0, 1, 9)
        self.count(counter, 0, c, 9, 1)
        self.count(counter, r // 3 * 3, c // 3 * 3, 3, 3)
        return counter


class Filler:
    # the backtracking
    def __init__(self, grid):
        self.grid = grid
        self.inspector = Inspector(grid)

    # fill from r, c onwards
    def fill(self, r, c):
        if c == 9:
            r = r + 1
            c = 0
        if r == 9:
            return True
        seen = self.inspector.visible(r, c)
        for d in range(1, 10):
            if seen.missing(d):
                self.grid.addDigit(r, c, d)
                self.fill(r, c + 1)
        # backtrack
        self.grid.takeDigit(r, c, d)
        self.fill(r, c - 1)


answer = "Y"
while answer in ("Y", "y", "yes"):
    grid = NumberGrid()
    grid.fromFile(input("Path to puzzle: "))
    if not Inspector(grid).passes():
        print("Invalid puzzle")
    else:
        if Filler(grid).fill(0, 0):
            grid.output()
        else:
            print("No solution")
        answer = input("Continue? ")
