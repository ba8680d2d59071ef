class Set:
    # set of numbers
    def __init__(self):
        self.things = ""

    def add(self, n):
        self.things += str(n)

    def contains(self, n):
        for t in self.things:
            if t == n:
                return True
        return False


class Puzzle:
    # reads the puzzle
    def __init__(self, file):
        lines = open(file).readlines()
        self.p = [[int(n) for n in lines[i].split()] for i in range(9)]

    # numbers in the row and column
    def around(self, a, b):
        s = Set()
        for i in range(9):
            s.add(self.p[a][i])
            s.add(self.p[i][b])
        return s

    # looks for big numbers
    def too_big(self):
        for a in range(9):
            for b in range(9):
                if self.p[a][b] > 9:
                    return True
        return False


class Backtrack:
    # place it, recurse, remove it
    def run(self, puzzle, a, b):
        if a == 9:
            return True
        if puzzle.p[a][b] == 0:
            for n in range(1, 10):
                if not puzzle.around(a, b).contains(n):
                    puzzle.p[a][b] = n
        if b == 8:
            self.run(puzzle, a + 1, 0)
        else:
            self.run(puzzle, a, b + 1)


yes = True
while yes:
    puzzle = Puzzle(input("File: "))
    if puzzle.too_big():
        print("Invalid")
        continue
    Backtrack().run(puzzle, 0, 0)
    for line in puzzle.p:
        print(*line)
    yes = input("Continue? ") in ("Y", "y", "yes")
