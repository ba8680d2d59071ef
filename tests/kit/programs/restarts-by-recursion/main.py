import random


class Puzzle:
    # the puzzle
    def __init__(self, fname):
        self.start = [[int(a) for a in l.split()] for l in open(fname)]
        self.work = [r[:] for r in self.start]

    # start over
    def reset(self):
        self.work = [r[:] for r in self.start]


class Judge:
    # looks for doubles
    def doubles(self, nine):
        for a in range(9):
            for b in range(a + 1, 9):
                if nine[a] == nine[b] and nine[a] != 0:
                    return True
        return False

    # the whole thing
    def passes(self, p):
        for k in range(9):
            column = [p[i][k] for i in range(9)]
            box = [p[k // 3 * 3 + i // 3][k % 3 * 3 + i % 3] for i in range(9)]
            if max(p[k]) > 9 or self.doubles(p[k]) or self.doubles(column) or self.doubles(box):
                return False
        return True


class Guesser:
    # guess, and if its wrong backtrack to the start
    def guess(self, puzzle, tries):
        if tries == 0:
            return False
        for r in range(9):
            for c in range(9):
                if puzzle.work[r][c] == 0:
                    puzzle.work[r][c] = random.randint(1, 9)
        if Judge().passes(puzzle.work):
            return True
        puzzle.reset()
        return self.guess(puzzle, tries - 1)


go = "Y"
while go in ("Y", "y", "yes"):
    p = Puzzle(input("file name: "))
    if not Judge().passes(p.start):
        print("Invalid")
        continue
    if Guesser().guess(p, 500):
        for r in p.work:
            print(*r)
    else:
        print("No solution")
    go = input("again: ")
