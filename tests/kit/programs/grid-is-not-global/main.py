import sys
sys.setrecursionlimit(10000)

grid = None
DEBUG = False


class Files:
    """reading and printing"""

    def read(self, name):
        """puts the file in grid"""
        with open(name) as f:
            grid = [[int(n) for n in line.split()] for line in f if line.strip()]

    def show(self):
        for row in grid:
            print(*row)


class Rules:
    """sudoku rules"""

    def possible(self, y, x, n):
        """can n go at y x"""
        for i in range(0, 9):
            if grid[y][i] == n:
                return False
        for i in range(0, 9):
            if grid[i][x] == n:
                return False
        x0 = (x // 3) * 3
        y0 = (y // 3) * 3
        for i in range(0, 3):
            for j in range(0, 3):
                if grid[y0 + i][x0 + j] == n:
                    return False
        return True

    def good(self):
        """take each number out and see if it can go back"""
        for y in range(9):
            for x in range(9):
                temp = grid[y][x]
                if temp == 0:
                    continue
                if temp > 9:
                    return False
                grid[y][x] = 0
                ok = self.possible(y, x, temp)
                grid[y][x] = temp
                if not ok:
                    return False
        return True


class Solver:
    """solver"""

    def solve(self):
        for y in range(9):
            for x in range(9):
                if grid[y][x] == 0:
                    for n in range(1, 10):
                        if rules.possible(y, x, n):
                            grid[y][x] = n
                            if DEBUG:
                                files.show()
                            if self.solve():
                                return True
                            grid[y][x] = 0
                    return False
        return True


files = Files()
rules = Rules()
solver = Solver()
go = "Y"
while go in ("Y", "y", "yes"):
    files.read(input("file? "))
    if rules.good() == False:
        print("INVALID")
        continue
    if solver.solve() == True:
        files.show()
    else:
        print("NO SOLUTION")
    go = input("another one? ")
print("bye")
