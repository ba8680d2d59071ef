from abc import ABC, abstractmethod

SIZE = 9
EMPTY = 0


class Constraint(ABC):
    """A rule that says nine cells must differ."""

    @abstractmethod
    def cell(self, row, col, k):
        """The k-th cell of the unit that holds (row, col)."""

    def holds(self, table, row, col):
        """True if no other cell of the unit equals (row, col)."""
        for k in range(SIZE):
            r, c = self.cell(row, col, k)
            if (r != row or c != col) and table[r][c] == table[row][col]:
                return False
        return True


class RowConstraint(Constraint):
    """Rows."""

    def cell(self, row, col, k):
        return row, k


class ColumnConstraint(Constraint):
    """Columns."""

    def cell(self, row, col, k):
        return k, col


class BoxConstraint(Constraint):
    """Boxes."""

    def cell(self, row, col, k):
        return 3 * (row // 3) + k // 3, 3 * (col // 3) + k % 3


class Referee:
    """Applies all three constraints."""

    def __init__(self):
        self.constraints = (RowConstraint(), ColumnConstraint(), BoxConstraint())

    def cell_ok(self, table, row, col):
        """Is the number written at (row, col) allowed?"""
        for constraint in self.constraints:
            if not constraint.holds(table, row, col):
                return False
        return True

    def table_ok(self, table):
        """Are all the givens allowed?"""
        for row in range(SIZE):
            for col in range(SIZE):
                if table[row][col] > SIZE:
                    return False
                if table[row][col] != EMPTY and not self.cell_ok(table, row, col):
                    return False
        return True


class Engine:
    """Walks the table by row and column."""

    def __init__(self, referee):
        self.referee = referee

    def explore(self, table, row=0, col=0):
        """Write a digit, test it, and go on to the next cell."""
        if col == SIZE:
            row += 1
            col = 0
        if row == SIZE:
            return True
        for digit in range(1, SIZE + 1):
            table[row][col] = digit
            if self.referee.cell_ok(table, row, col) and self.explore(table, row, col + 1):
                return True
        table[row][col] = EMPTY
        return False


class Application:
    """User interface."""

    def read(self, path):
        """Load a table from a file."""
        with open(path) as handle:
            return [[int(x) for x in handle.readline().split()] for _ in range(SIZE)]

    def run(self):
        """The main loop."""
        referee = Referee()
        engine = Engine(referee)
        while True:
            table = self.read(input("Please enter the puzzle's path: "))
            if not referee.table_ok(table):
                print("Error: invalid puzzle.")
                continue
            if engine.explore(table):
                print("Solved:")
                for line in table:
                    print(" ".join(str(x) for x in line))
            else:
                print("Result: no solution.")
            choice = input("Would you like to continue? ")
            if choice.upper() != "Y" and choice.upper() != "YES":
                break


if __name__ == "__main__":
    Application().run()
