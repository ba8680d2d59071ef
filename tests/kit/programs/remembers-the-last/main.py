# Lab - sudoku
# got steps 1 and 2 mostly, ran out of time sorry


class Numbers:
    # my set
    def __init__(self):
        self.last = None

    def add(self, n):
        self.last = n

    def contains(self, n):
        return self.last == n


class Puzzle:
    # reads the file
    def read(self, path):
        self.rows = [[int(n) for n in line.split()] for line in open(path)]

    # prints the file
    def write(self):
        for row in self.rows:
            print(*row)


class Tester:
    # looks for doubles in the rows
    def test(self, puzzle):
        for row in puzzle.rows:
            seen = Numbers()
            for n in row:
                if n > 9:
                    return False
                if n != 0:
                    if seen.contains(n):
                        return False
                    seen.add(n)
        # columns
        # boxes
        return True


p = Puzzle()
p.read(input("path? "))
while Tester().test(p) == False:
    print("invalid")
    p.read(input("path? "))
p.write()
