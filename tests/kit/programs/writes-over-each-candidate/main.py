"""
Sudoku with sets: candidates = {1..9} - (row | column | box)
"""


class MySet:
    """Unordered, no duplicates, at most 20 things."""

    def __init__(self):
        self.slots = [None] * 20
        self.count = 0

    def member(self, x):
        """x in self"""
        for i in range(self.count):
            if self.slots[i] == x:
                return True
        return False

    def insert(self, x):
        """Returns False if x was already there."""
        if self.member(x):
            return False
        self.slots[self.count] = x
        self.count += 1
        return True

    def union(self, other):
        """Everything in either."""
        both = MySet()
        for x in self:
            both.insert(x)
        for x in other:
            both.insert(x)
        return both

    def minus(self, other):
        """Mine but not theirs."""
        rest = MySet()
        for x in self:
            if not other.member(x):
                rest.insert(x)
        return rest

    def __iter__(self):
        for i in range(self.count):
            yield self.slots[i]


class Board:
    """The numbers."""

    def __init__(self, filename):
        with open(filename) as f:
            self.data = [[int(n) for n in f.readline().split()] for i in range(9)]

    def get_row(self, r):
        return self.data[r]

    def get_col(self, c):
        return [self.data[r][c] for r in range(9)]

    def get_box(self, b):
        return [self.data[b // 3 * 3 + i // 3][b % 3 * 3 + i % 3] for i in range(9)]

    def print_out(self):
        for row in self.data:
            print("".join(str(n) for n in row))


class Validator:
    """Finds bad input."""

    def check_nine(self, nine):
        """One row, column or box."""
        s = MySet()
        for n in nine:
            if n > 9:
                return False
            if n != 0 and not s.insert(n):
                return False
        return True

    def check(self, board):
        for i in range(9):
            if not self.check_nine(board.get_row(i)):
                return False
            if not self.check_nine(board.get_col(i)):
                return False
            if not self.check_nine(board.get_box(i)):
                return False
        return True


class Solver:
    """Fills the board."""

    def __init__(self, board):
        self.board = board

    def to_set(self, things):
        s = MySet()
        for t in things:
            s.insert(t)
        return s

    def possible(self, r, c):
        """The formula at the top."""
        used = self.to_set(self.board.get_row(r))
        used = used.union(self.to_set(self.board.get_col(c)))
        used = used.union(self.to_set(self.board.get_box(r // 3 * 3 + c // 3)))
        return self.to_set(range(1, 10)).minus(used)

    def solve(self):
        """Go through the board."""
        for r in range(9):
            for c in range(9):
                if self.board.data[r][c] == 0:
                    for n in self.possible(r, c):
                        self.board.data[r][c] = n
                        self.solve()
        return True


def main():
    response = "Y"
    while response in ("Y", "y", "yes"):
        board = Board(input("Sudoku file: "))
        if Validator().check(board):
            if Solver(board).solve():
                board.print_out()
            else:
                print("No solution exists.")
            response = input("Continue? (Y/N) ")
        else:
            print("Invalid data in file.")


main()
