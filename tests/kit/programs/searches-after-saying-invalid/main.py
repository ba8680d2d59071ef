# Sudoku - biomedicine programme
SIZE = 9


class Tally:
    # counts how often each digit was observed
    def __init__(self):
        self.counts = [0] * (SIZE + 1)

    def observe(self, digit):
        self.counts[digit] += 1

    # has it been observed at all
    def seen(self, digit):
        return self.counts[digit] > 0

    # was something observed twice
    def has_duplicate(self):
        for digit in range(1, SIZE + 1):
            if self.counts[digit] > 1:
                return True
        return False


class Survey:
    # goes over an area and counts
    def __init__(self, field):
        self.field = field

    # count in a rectangle
    def area(self, top, left, height, width):
        t = Tally()
        for r in range(top, top + height):
            for c in range(left, left + width):
                t.observe(self.field[r][c])
        return t

    # the row, the column and the box of a cell
    def around(self, r, c):
        return (self.area(r, 0, 1, SIZE), self.area(0, c, SIZE, 1), self.area(r - r % 3, c - c % 3, 3, 3))

    # is the data usable
    def usable(self):
        for line in self.field:
            if max(line) > SIZE:
                return False
        for r in range(SIZE):
            for c in range(SIZE):
                for t in self.around(r, c):
                    if t.has_duplicate():
                        return False
        return True


class Search:
    # finds the solution
    def __init__(self, field):
        self.field = field
        self.survey = Survey(field)

    # n goes from 0 to 80
    def go(self, n):
        if n == SIZE * SIZE:
            return True
        r = n // SIZE
        c = n % SIZE
        if self.field[r][c] != 0:
            return self.go(n + 1)
        row, col, box = self.survey.around(r, c)
        for digit in range(1, SIZE + 1):
            if row.seen(digit) or col.seen(digit) or box.seen(digit):
                continue
            self.field[r][c] = digit
            done = self.go(n + 1)
            if done:
                return True
            self.field[r][c] = 0
        return False


class Notebook:
    # reading and writing
    def read(self, path):
        with open(path) as f:
            return [[int(s) for s in f.readline().split()] for r in range(SIZE)]

    def write(self, field):
        for line in field:
            print(*line)


def main():
    book = Notebook()
    while True:
        field = book.read(input("Data file: "))
        if not Survey(field).usable():
            print("The data is invalid")
        if Search(field).go(0):
            book.write(field)
        else:
            print("No solution for this data")
        if input("Continue? ").lower() not in ("y", "yes"):
            break


main()
