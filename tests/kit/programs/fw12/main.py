class ArrayStack:
    """A stack in an array of fixed capacity."""

    def __init__(self, capacity):
        self.items = [None] * capacity
        self.top = 0

    def push(self, item):
        """Put an item on top."""
        self.items[self.top] = item
        self.top += 1

    def pop(self):
        """Take the top item off."""
        self.top -= 1
        return self.items[self.top]

    def is_empty(self):
        return self.top == 0


class Board:
    """The cells, stored as text."""

    def __init__(self):
        self.squares = [["0"] * 9 for _ in range(9)]

    def read(self, path):
        """Load the file."""
        with open(path) as file:
            for y, line in enumerate(file):
                for x, word in enumerate(line.split()):
                    self.squares[y][x] = word

    def row_text(self, y):
        """The row as one string."""
        return "".join(self.squares[y])

    def col_text(self, x):
        """The column as one string."""
        return "".join(self.squares[y][x] for y in range(9))

    def box_text(self, y, x):
        """The box as one string."""
        text = ""
        for dy in range(3):
            for dx in range(3):
                text += self.squares[y // 3 * 3 + dy][x // 3 * 3 + dx]
        return text


class Inspector:
    """Finds bad input."""

    def has_repeat(self, text):
        """Is a digit in the text twice?"""
        for ch in "123456789":
            if text.count(ch) > 1:
                return True
        return False

    def passes(self, board):
        """True for a legal puzzle."""
        for line in board.squares:
            for word in line:
                if int(word) > 9:
                    return False
        for i in range(9):
            if self.has_repeat(board.row_text(i)) or self.has_repeat(board.col_text(i)):
                return False
        for y in range(0, 9, 3):
            for x in range(0, 9, 3):
                if self.has_repeat(board.box_text(y, x)):
                    return False
        return True


class Solver:
    """Backtracking with a stack of candidates for each cell."""

    def __init__(self, board):
        self.board = board

    def get_candidates(self, y, x):
        """Stack of the digits that fit, smallest on top."""
        used = self.board.row_text(y) + self.board.col_text(x)
        stack = ArrayStack(9)
        for ch in "987654321":
            if ch not in used:
                stack.push(ch)
        return stack

    def solve(self):
        """Returns whether the board got solved."""
        n = 0
        while n < 81 and self.board.squares[n // 9][n % 9] != "0":
            n += 1
        if n == 81:
            return True
        y = n // 9
        x = n % 9
        choices = self.get_candidates(y, x)
        solved = False
        while not solved and not choices.is_empty():
            self.board.squares[y][x] = choices.pop()
            solved = self.solve()
            if not solved:
                self.board.squares[y][x] = "0"
        return solved


def main():
    # one pass of the loop per file
    keep_going = True
    while keep_going:
        path = input("Sudoku file: ")
        board = Board()
        board.read(path)
        if Inspector().passes(board):
            if Solver(board).solve():
                for y in range(9):
                    print(" ".join(board.row_text(y)))
            else:
                print("No solution found")
            keep_going = input("Keep going? ").lower() in ("y", "yes")
        else:
            print("Invalid board")


main()
