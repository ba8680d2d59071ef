class MyList:
    """list on an array"""
    def __init__(self):
        self.data = [0] * 8
        self.n = 0
    def add(self, x):
        """add at the end"""
        self.data[self.n] = x
        self.n += 1
    def has(self, x):
        """is x inside"""
        for i in range(self.n):
            if self.data[i] == x:
                return True
        return False

class Board:
    """the grid"""
    def __init__(self, path):
        self.g = [[0] * 9 for i in range(9)]
        for r, line in enumerate(open(path)):
            for c, w in enumerate(line.split()):
                self.g[r][c] = int(w)
    def used(self, r, c):
        """digits that the other cells hold"""
        u = MyList()
        for i in range(9):
            for j in range(9):
                near = i == r or j == c or (i // 3 == r // 3 and j // 3 == c // 3)
                v = self.g[i][j]
                if near and (i, j) != (r, c) and 0 < v < 10 and not u.has(v):
                    u.add(v)
        return u
    def valid(self):
        """check the givens"""
        for r in range(9):
            for c in range(9):
                if self.g[r][c] > 9 or self.used(r, c).has(self.g[r][c]):
                    return False
        return True

class Solver:
    """backtracking"""
    def solve(self, b):
        for r in range(9):
            for c in range(9):
                if b.g[r][c] == 0:
                    u = b.used(r, c)
                    for d in range(1, 10):
                        if not u.has(d):
                            b.g[r][c] = d
                            if self.solve(b):
                                return True
                            b.g[r][c] = 0
                    return False
        return True

while True:
    b = Board(input("File: "))
    if not b.valid():
        print("Invalid puzzle")
        continue
    if Solver().solve(b):
        for row in b.g:
            print(*row)
    else:
        print("No solution")
    if input("Continue? ").lower() not in ("y", "yes"):
        break
