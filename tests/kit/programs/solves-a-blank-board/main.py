# every class extends the one before so they can all use the board

class Loader:
    def __init__(self):
        self.board = [[0] * 9 for i in range(9)]

    # load
    def load(self, path):
        lines = open(path).readlines()
        for i in range(9):
            for j in range(9):
                self.board[i][j] = int(lines[i].split()[j])

class Checker(Loader):
    # is num ok at i j
    def ok(self, i, j, num):
        for k in range(9):
            if self.board[i][k] == num or self.board[k][j] == num:
                return False
        for a in range(i // 3 * 3, i // 3 * 3 + 3):
            for b in range(j // 3 * 3, j // 3 * 3 + 3):
                if self.board[a][b] == num:
                    return False
        return True

    # too big
    def tooBig(self):
        for row in self.board:
            if max(row) > 9:
                return True
        return False

class Solver(Checker):
    # recursion
    def solve(self, i, j):
        if i == 9:
            return True
        if self.board[i][j] == 0:
            for num in range(1, 10):
                if self.ok(i, j, num):
                    self.board[i][j] = num
        if j == 8:
            self.solve(i + 1, 0)
        else:
            self.solve(i, j + 1)

class Printer(Solver):
    # print
    def printIt(self):
        for row in self.board:
            print(*row)

while True:
    path = input("file: ")
    loader = Loader()
    loader.load(path)
    if Checker().tooBig():
        print("invalid")
        continue
    Solver().solve(0, 0)
    Printer().printIt()
    if input("continue? ") not in ("Y", "y", "yes"):
        break
