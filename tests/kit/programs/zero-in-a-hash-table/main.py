import random
from MyHashSet import MyHashSet


class Sudoku:
    """The board and access to its parts."""

    def __init__(self, path):
        with open(path) as source:
            self.board = [[int(token) for token in source.readline().split()] for i in range(9)]

    def getRow(self, r):
        return [self.board[r][i] for i in range(9)]

    def getColumn(self, c):
        return [self.board[i][c] for i in range(9)]

    def getBlock(self, b):
        """Blocks are numbered 0 to 8, row by row."""
        return [self.board[b // 3 * 3 + i // 3][b % 3 * 3 + i % 3] for i in range(9)]


class SudokuChecker:
    """Validates a new board."""

    def checkArray(self, array):
        """True if the nine values are acceptable."""
        distinct = MyHashSet()
        filled = 0
        for i in range(len(array)):
            if array[i] > 9:
                return False
            if array[i] != 0:
                distinct.add(array[i])
                filled += 1
        return distinct.size() == filled

    def checkAll(self, s):
        """True if all 27 parts are acceptable."""
        ok = True
        for i in range(9):
            ok = ok and self.checkArray(s.getRow(i))
            ok = ok and self.checkArray(s.getColumn(i))
            ok = ok and self.checkArray(s.getBlock(i))
        return ok


class SudokuSolver:
    """Solves a board in place."""

    def usedDigits(self, s, r, c):
        """Everything in the row, column and block of a cell."""
        used = MyHashSet()
        row = s.getRow(r)
        column = s.getColumn(c)
        block = s.getBlock(r // 3 * 3 + c // 3)
        for i in range(9):
            used.add(row[i])
            used.add(column[i])
            used.add(block[i])
        return used

    def solve(self, s):
        """Keeps trying until the board is full."""
        backup = [s.getRow(r) for r in range(9)]
        for attempt in range(20):
            stuck = False
            for r in range(9):
                for c in range(9):
                    s.board[r][c] = backup[r][c]
            for r in range(9):
                for c in range(9):
                    if s.board[r][c] == 0 and not stuck:
                        used = self.usedDigits(s, r, c)
                        if used.size() == 10:
                            stuck = True
                        else:
                            n = random.randint(1, 9)
                            while used.contains(n):
                                n = random.randint(1, 9)
                            s.board[r][c] = n
            if not stuck:
                return True
        return False


class SudokuTester:
    """Client program."""

    def output(self, s):
        """Prints the board."""
        for r in range(9):
            print(" ".join(str(n) for n in s.getRow(r)))

    def main(self):
        """Asks for puzzles."""
        again = "y"
        while again == "y" or again == "yes":
            s = Sudoku(input("File to solve: "))
            if not SudokuChecker().checkAll(s):
                print("This board is invalid.")
                continue
            if SudokuSolver().solve(s):
                self.output(s)
            else:
                print("This board has no solution.")
            again = input("Another one? ").lower()


SudokuTester().main()
