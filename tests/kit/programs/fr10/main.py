import sys


class Position:
    """A row and a column."""

    def __init__(self, row, col):
        self.row = row
        self.col = col


class Matrix:
    """Square array with getters and setters."""

    def __init__(self, size):
        self.__size = size
        self.__data = [[0] * size for _ in range(size)]

    def getValue(self, row, col):
        return self.__data[row][col]

    def setValue(self, row, col, value):
        self.__data[row][col] = value

    def toString(self):
        """Each row on its own line."""
        out = ""
        for row in range(self.__size):
            for col in range(self.__size):
                out += "%2d" % self.__data[row][col]
            out += "\n"
        return out


class SudokuMatrix(Matrix):
    """A matrix that knows about rows, columns and boxes."""

    def __init__(self):
        super().__init__(9)

    def getAllowed(self, row, col):
        """allowed[d] tells if no other cell in sight holds d."""
        allowed = [True] * 10
        for r in range(9):
            for c in range(9):
                if r == row and c == col:
                    continue
                sameBox = r // 3 == row // 3 and c // 3 == col // 3
                if r == row or c == col or sameBox:
                    allowed[self.getValue(r, c)] = False
        return allowed

    def isValid(self):
        """Range check, then repeat check."""
        for r in range(9):
            for c in range(9):
                if self.getValue(r, c) > 9:
                    return False
        for r in range(9):
            for c in range(9):
                value = self.getValue(r, c)
                if value != 0 and not self.getAllowed(r, c)[value]:
                    return False
        return True


class SudokuSolver:
    """Lists the open cells once and then fills them in order."""

    def __init__(self, matrix):
        self.matrix = matrix
        self.blanks = [None] * 81
        self.count = 0
        for row in range(9):
            for col in range(9):
                if matrix.getValue(row, col) == 0:
                    self.blanks[self.count] = Position(row, col)
                    self.count += 1

    def solve(self):
        """Start the recursion."""
        return self.solveFrom(0)

    def solveFrom(self, k):
        """Fill blank number k and all the later ones."""
        if k == self.count:
            return True
        p = self.blanks[k]
        allowed = self.matrix.getAllowed(p.row, p.col)
        for digit in range(1, 10):
            if allowed[digit]:
                self.matrix.setValue(p.row, p.col, digit)
                if self.solveFrom(k + 1):
                    return True
                self.matrix.setValue(p.row, p.col, 0)
        return False


class Driver:
    """Runs the program."""

    def loadMatrix(self, path):
        """Read a file into a new matrix."""
        matrix = SudokuMatrix()
        with open(path) as reader:
            for row in range(9):
                col = 0
                for token in reader.readline().split():
                    matrix.setValue(row, col, int(token))
                    col += 1
        return matrix

    def main(self):
        """Loop over puzzles."""
        print("Welcome to the Sudoku solver")
        while True:
            try:
                matrix = self.loadMatrix(input("Input file: "))
            except FileNotFoundError:
                print("Could not open that file.")
                continue
            if not matrix.isValid():
                print("Invalid puzzle data.")
                continue
            if SudokuSolver(matrix).solve():
                print(matrix.toString())
            else:
                print("No solution.")
            if input("Continue (Y/N): ").strip().upper() not in ("Y", "YES"):
                sys.exit(0)


if __name__ == "__main__":
    Driver().main()
