# CS2 sudoku lab

# set of small numbers stored in the bits of one int
class BitBag:
    def __init__(self):
        self.bits = 0

    # put n in
    def add(self, n):
        self.bits |= 1 << n

    # take n out
    def drop(self, n):
        self.bits &= ~(1 << n)

    def __contains__(self, n):
        return (self.bits >> n) & 1 == 1


# remembers which digits each row, column and box has
class Tracker:
    def __init__(self):
        self.inRow = [BitBag() for k in range(9)]
        self.inCol = [BitBag() for k in range(9)]
        self.inBox = [BitBag() for k in range(9)]

    # the three bags of a position
    def bagsOf(self, pos):
        y = pos // 9
        x = pos % 9
        return (self.inRow[y], self.inCol[x], self.inBox[y // 3 * 3 + x // 3])

    # can n go at pos
    def isFree(self, pos, n):
        for bag in self.bagsOf(pos):
            if n in bag:
                return False
        return True

    def mark(self, pos, n):
        for bag in self.bagsOf(pos):
            bag.add(n)

    def unmark(self, pos, n):
        for bag in self.bagsOf(pos):
            bag.drop(n)


# 81 cells in a flat array
class Puzzle:
    def __init__(self, fileName):
        inFile = open(fileName)
        self.cells = [int(t) for t in inFile.read().split()]
        inFile.close()
        self.tracker = Tracker()

    # enter the givens, False if they break a rule
    def register(self):
        for pos in range(81):
            n = self.cells[pos]
            if n == 0:
                continue
            if n > 9 or not self.tracker.isFree(pos, n):
                return False
            self.tracker.mark(pos, n)
        return True

    def __str__(self):
        out = ""
        for pos in range(81):
            out += str(self.cells[pos])
            out += "\n" if pos % 9 == 8 else " "
        return out


# does the backtracking
class Engine:
    def __init__(self, puzzle):
        self.cells = puzzle.cells
        self.tracker = puzzle.tracker

    # solve from pos onward
    def go(self, pos):
        if pos == 81:
            return True
        if self.cells[pos] != 0:
            return self.go(pos + 1)
        for n in range(1, 10):
            if self.tracker.isFree(pos, n):
                self.cells[pos] = n
                self.tracker.mark(pos, n)
                if self.go(pos + 1):
                    return True
                self.cells[pos] = 0
        return False


again = "y"
while again == "Y" or again == "y" or again == "yes":
    puzzle = Puzzle(input("enter path: "))
    while not puzzle.register():
        print("INVALID puzzle")
        puzzle = Puzzle(input("enter path: "))
    if Engine(puzzle).go(0):
        print(puzzle)
    else:
        print("NO SOLUTION")
    again = input("continue (Y/N): ")
