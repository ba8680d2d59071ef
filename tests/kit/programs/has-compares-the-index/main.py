"""Sudoku lab - got through step 3"""


class IntSet:
    """set of digits"""

    def __init__(self):
        self.slots = [0] * 9
        self.size = 0

    def add(self, n):
        """adds n, unless its 0"""
        if n != 0 and not self.has(n):
            self.slots[self.size] = n
            self.size += 1

    def has(self, n):
        """looks for n"""
        for i in range(self.size):
            if i == n:
                return True
        return False


class Puzzle:
    """reads and checks"""

    def __init__(self, path):
        with open(path) as f:
            self.data = [[int(w) for w in line.split()] for line in f]

    def check(self):
        """no repeats and nothing over 9"""
        for a in range(81):
            r, c = a // 9, a % 9
            if self.data[r][c] > 9:
                return False
            for b in range(a + 1, 81):
                r2, c2 = b // 9, b % 9
                if self.data[r][c] != 0 and self.data[r][c] == self.data[r2][c2]:
                    if r == r2 or c == c2 or (r // 3, c // 3) == (r2 // 3, c2 // 3):
                        return False
        return True


class Hints:
    """works out candidates"""

    def for_cell(self, puzzle, r, c):
        used = IntSet()
        for i in range(9):
            used.add(puzzle.data[r][i])
            used.add(puzzle.data[i][c])
        # the answers look wrong but I dont know why
        print("cell", r, c, "could be", *(n for n in range(1, 10) if not used.has(n)))

    def solve(self, puzzle, i=0):
        """recursion over the cells"""
        if i == 81:
            return
        if puzzle.data[i // 9][i % 9] == 0:
            self.for_cell(puzzle, i // 9, i % 9)
        self.solve(puzzle, i + 1)


def main():
    while True:
        puzzle = Puzzle(input("Path: "))
        if not puzzle.check():
            print("invalid")
            continue
        Hints().solve(puzzle)
        if input("Continue? ").lower() not in ("y", "yes"):
            break


main()
