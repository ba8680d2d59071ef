"""Sudoku. I keep a set for every row, column and box so I don't have to rescan."""


class NumberSet:
    """Up to nine numbers, packed at the front of an array."""

    def __init__(self):
        self.items = [0] * 9
        self.n = 0

    def index_of(self, x):
        """Where x is, or -1."""
        for i in range(self.n):
            if self.items[i] == x:
                return i
        return -1

    def has(self, x):
        return self.index_of(x) >= 0

    def insert(self, x):
        """Add x. False if it was already there."""
        if self.has(x):
            return False
        self.items[self.n] = x
        self.n = self.n + 1
        return True

    def delete(self, x):
        """Fill the hole with the last item."""
        i = self.index_of(x)
        self.items[i] = self.items[self.n - 1]
        self.n = self.n - 1


class Tracker:
    """What each row, column and box has used."""

    def __init__(self):
        self.rows = [NumberSet() for _ in range(9)]
        self.cols = [NumberSet() for _ in range(9)]
        self.boxes = [NumberSet() for _ in range(9)]

    def box_number(self, r, c):
        return 3 * (r // 3) + c // 3

    def free(self, r, c, x):
        """Can x go here?"""
        b = self.box_number(r, c)
        return not (self.rows[r].has(x) or self.cols[c].has(x) or self.boxes[b].has(x))

    def mark(self, r, c, x):
        """Record x."""
        self.rows[r].insert(x)
        self.cols[c].insert(x)
        self.boxes[self.box_number(r, c)].insert(x)

    def unmark(self, r, c, x):
        """Forget x."""
        self.rows[r].delete(x)
        self.cols[c].delete(x)


class Sudoku:
    """One puzzle and its search."""

    def __init__(self, table):
        self.table = table
        self.used = Tracker()

    def setup(self):
        """Mark the givens. False if they break a rule."""
        for r in range(9):
            for c in range(9):
                x = self.table[r][c]
                if x == 0:
                    continue
                if x > 9 or not self.used.free(r, c, x):
                    return False
                self.used.mark(r, c, x)
        return True

    def next_open(self):
        for k in range(81):
            if self.table[k // 9][k % 9] == 0:
                return k
        return -1

    def search(self):
        """Backtracking."""
        k = self.next_open()
        if k == -1:
            return True
        r = k // 9
        c = k % 9
        for x in range(1, 10):
            if self.used.free(r, c, x):
                self.table[r][c] = x
                self.used.mark(r, c, x)
                if self.search():
                    return True
                self.used.unmark(r, c, x)
                self.table[r][c] = 0
        return False


class FileIO:
    """Reading and printing."""

    def read(self, name):
        with open(name) as f:
            return [[int(t) for t in f.readline().split()] for _ in range(9)]

    def write(self, table):
        for row in table:
            print(" ".join(str(x) for x in row))


def main():
    """Run the program."""
    io = FileIO()
    while True:
        s = Sudoku(io.read(input("File path > ")))
        if not s.setup():
            print("Sorry, invalid data")
            continue
        if s.search():
            io.write(s.table)
        else:
            print("Sorry, no solution")
        choice = input("More? > ")
        if choice not in ("Y", "y", "yes"):
            return


if __name__ == "__main__":
    main()
