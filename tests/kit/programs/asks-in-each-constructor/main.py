# each class is one step and passes on to the next one


class Reader:
    """step 1"""

    def __init__(self):
        path = input("Give me a file: ")
        self.board = [line.split() for line in open(path)]


class Validator(Reader):
    """step 2"""

    def validate(self):
        for row in self.board:
            for x in row:
                if int(x) > 9:
                    print("invalid")
                    Reader()
                elif x != "0" and row.count(x) > 1:
                    print("invalid")
                    Reader()


class Solver(Reader):
    """step 3"""

    def solve(self, row, col):
        if row == 9:
            return True
        if self.board[row][col] == "0":
            for n in "123456789":
                column = [self.board[r][col] for r in range(9)]
                if n not in self.board[row] and n not in column:
                    self.board[row][col] = n
        if col == 8:
            self.solve(row + 1, 0)
        else:
            self.solve(row, col + 1)


class Printer(Reader):
    """step 4"""

    def show(self):
        for row in self.board:
            print(" ".join(row))


Validator().validate()
Solver().solve(0, 0)
Printer().show()
