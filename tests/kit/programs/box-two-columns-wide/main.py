class Board:
    """The 9x9 grid."""

    def __init__(self):
        self.grid = [[0] * 9 for _ in range(9)]

    def load(self, path):
        """Read the puzzle from a file."""
        with open(path) as file:
            for row in range(9):
                parts = file.readline().split()
                for col in range(9):
                    self.grid[row][col] = int(parts[col])

    def show(self):
        """Print the grid."""
        for row in range(9):
            for col in range(9):
                print(self.grid[row][col], end=" ")
            print()


class Validator:
    """Checks the numbers that were given."""

    def __init__(self, grid):
        self.grid = grid

    def is_valid(self):
        """True if the puzzle breaks no rule."""
        return self.check_values() and self.check_rows() and self.check_columns() and self.check_boxes()

    def check_values(self):
        """No value may be above 9."""
        for row in self.grid:
            for value in row:
                if value > 9:
                    return False
        return True

    def check_rows(self):
        """No row may repeat a digit."""
        for row in range(9):
            seen = [False] * 10
            for col in range(9):
                value = self.grid[row][col]
                if value != 0 and seen[value]:
                    return False
                seen[value] = True
        return True

    def check_columns(self):
        """No column may repeat a digit."""
        for col in range(9):
            seen = [False] * 10
            for row in range(9):
                value = self.grid[row][col]
                if value != 0 and seen[value]:
                    return False
                seen[value] = True
        return True

    def check_boxes(self):
        """No box may repeat a digit."""
        for top in range(0, 9, 3):
            for left in range(0, 9, 3):
                seen = [False] * 10
                for row in range(top, top + 3):
                    for col in range(left, left + 2):
                        value = self.grid[row][col]
                        if value != 0 and seen[value]:
                            return False
                        seen[value] = True
        return True


class Solver:
    """Solves a grid by backtracking."""

    def __init__(self, grid):
        self.grid = grid

    def find_open(self):
        """The first open cell, or None."""
        for row in range(9):
            for col in range(9):
                if self.grid[row][col] == 0:
                    return row, col
        return None

    def fits(self, row, col, digit):
        """True if the digit is a candidate for the cell."""
        for i in range(9):
            if self.grid[row][i] == digit or self.grid[i][col] == digit:
                return False
        top = row // 3 * 3
        left = col // 3 * 3
        for r in range(top, top + 3):
            for c in range(left, left + 3):
                if self.grid[r][c] == digit:
                    return False
        return True

    def solve(self):
        """Fill the open cells. False if that cannot be done."""
        cell = self.find_open()
        if cell is None:
            return True
        row, col = cell
        for digit in range(1, 10):
            if self.fits(row, col, digit):
                self.grid[row][col] = digit
                if self.solve():
                    return True
                self.grid[row][col] = 0
        return False


def main():
    """Solve puzzles until the user stops."""
    while True:
        board = Board()
        board.load(input("Enter the puzzle file: "))
        if not Validator(board.grid).is_valid():
            print("That puzzle is invalid.")
            continue
        if Solver(board.grid).solve():
            board.show()
        else:
            print("There is no solution.")
        answer = input("Continue? (Y/N) ").lower()
        if answer != "y" and answer != "yes":
            break


if __name__ == "__main__":
    main()
