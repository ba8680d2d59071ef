# Sudoku
# Idea: make a chain of the holes first, then walk down the chain.


class Hole:
    # an open square
    def __init__(self, r, c):
        self.r = r
        self.c = c
        self.nxt = None


class HoleChain:
    # linked list of the open squares
    def __init__(self):
        self.first = None

    def attach(self, r, c):
        # new hole goes at the end
        h = Hole(r, c)
        if self.first is None:
            self.first = h
            return
        walker = self.first
        while walker.nxt is not None:
            walker = walker.nxt
        walker.nxt = h


class Tally:
    # counts how often each digit came up
    def __init__(self):
        self.counts = [0] * 10

    def mark(self, d):
        self.counts[d] += 1

    def any_double(self):
        # zeros don't matter
        for d in range(1, 9):
            if self.counts[d] > 1:
                return True
        return False


class Field:
    # the numbers
    def __init__(self, path):
        with open(path) as f:
            words = f.read().split()
        self.a = [[int(words[9 * r + c]) for c in range(9)] for r in range(9)]

    def holes(self):
        chain = HoleChain()
        for r in range(9):
            for c in range(9):
                if self.a[r][c] == 0:
                    chain.attach(r, c)
        return chain

    def fine_at(self, r, c):
        # no doubles in the row, column and box of this square
        row, col, box = Tally(), Tally(), Tally()
        for k in range(9):
            row.mark(self.a[r][k])
            col.mark(self.a[k][c])
            box.mark(self.a[r // 3 * 3 + k // 3][c // 3 * 3 + k % 3])
        return not (row.any_double() or col.any_double() or box.any_double())

    def fine(self):
        # check the whole thing
        for line in self.a:
            if max(line) > 9:
                return False
        return all(self.fine_at(r, c) for r in range(9) for c in range(9))


class Filler:
    # the search
    def __init__(self, field):
        self.field = field

    def fill(self, hole):
        # write a digit, then see if it is fine
        if hole is None:
            return True
        for d in range(1, 10):
            self.field.a[hole.r][hole.c] = d
            if self.field.fine_at(hole.r, hole.c) and self.fill(hole.nxt):
                return True
        self.field.a[hole.r][hole.c] = 0
        return False

    def report(self):
        if self.fill(self.field.holes().first):
            for line in self.field.a:
                print(*line)
        else:
            print("No solution!")


def main():
    while True:
        field = Field(input("Puzzle: "))
        if not field.fine():
            print("Invalid!")
        Filler(field).report()
        ans = input("Again? ").lower()
        if ans != "y" and ans != "yes":
            break


if __name__ == "__main__":
    main()
