class Puzzle:
    # the puzzle
    def __init__(self):
        self.board = [[0] * 9 for i in range(9)]

    # fill from the file
    def read(self, path):
        lines = open(path).readlines()
        for i in range(9):
            for j in range(9):
                self.board[i][j] = int(lines[i].split()[j])

    def show(self):
        for i in range(9):
            print(*self.board[i])


class Validator(Puzzle):
    # true if n can go there
    def check(self, i, j, n):
        for k in range(9):
            if self.board[i][k] == n or self.board[k][j] == n:
                return False
        return True

    # check the whole thing
    def check_all(self):
        for i in range(9):
            for j in range(9):
                if self.board[i][j] > 9:
                    return False
        return True


class Solver(Puzzle):
    # solve with recursion
    def solve(self):
        for i in range(9):
            for j in range(9):
                if self.board[i][j] == 0:
                    for n in range(1, 10):
                        if Validator().check(i, j, n):
                            self.board[i][j] = n
                            return self.solve()
        return True


p = Puzzle()
p.read(input("Where is the puzzle? "))
if Validator().check_all() == False:
    print("invalid")
elif Solver().solve():
    p.show()
else:
    print("no solution")
input("Continue? ")
