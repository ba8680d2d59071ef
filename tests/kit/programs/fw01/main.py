# Sudoku lab
# Solves a puzzle from a file with backtracking.


class Grid:
    """The 9x9 grid of numbers."""

    def __init__(self):
        self.cells = [[0] * 9 for _ in range(9)]

    def load(self, filename):
        """Fill the grid from a file."""
        with open(filename) as f:
            r = 0
            for line in f:
                if line.strip() == "":
                    continue
                c = 0
                for word in line.split():
                    self.cells[r][c] = int(word)
                    c += 1
                r += 1

    def find_empty(self):
        """Position of the first 0, or None."""
        for r in range(9):
            for c in range(9):
                if self.cells[r][c] == 0:
                    return (r, c)
        return None

    def display(self):
        """Print the grid with lines between the boxes."""
        for r in range(9):
            if r == 3 or r == 6:
                print("------+-------+------")
            text = ""
            for c in range(9):
                if c == 3 or c == 6:
                    text += "| "
                text += str(self.cells[r][c]) + " "
            print(text)


class Checker:
    """Knows the rules of Sudoku."""

    def __init__(self, grid):
        self.grid = grid

    def is_safe(self, row, col, num):
        """Can num go at row, col?"""
        for i in range(9):
            if self.grid.cells[row][i] == num:
                return False
        for i in range(9):
            if self.grid.cells[i][col] == num:
                return False
        top = row - row % 3
        left = col - col % 3
        for i in range(3):
            for j in range(3):
                if self.grid.cells[top + i][left + j] == num:
                    return False
        return True

    def givens_ok(self):
        """Take each given out and see if it could go back in."""
        for r in range(9):
            for c in range(9):
                num = self.grid.cells[r][c]
                if num > 9:
                    return False
                if num != 0:
                    self.grid.cells[r][c] = 0
                    ok = self.is_safe(r, c, num)
                    self.grid.cells[r][c] = num
                    if not ok:
                        return False
        return True


class Solver:
    """Does the backtracking."""

    def __init__(self, grid, checker):
        self.grid = grid
        self.checker = checker

    def solve(self):
        """Return True if the grid could be filled in."""
        spot = self.grid.find_empty()
        if spot is None:
            return True
        row, col = spot
        for num in range(1, 10):
            if self.checker.is_safe(row, col, num):
                self.grid.cells[row][col] = num
                if self.solve():
                    return True
                self.grid.cells[row][col] == 0
        return False


def main():
    """Keep solving puzzles until the user is done."""
    while True:
        grid = Grid()
        grid.load(input("Puzzle file: "))
        checker = Checker(grid)
        if not checker.givens_ok():
            print("That puzzle is invalid.")
            continue
        if Solver(grid, checker).solve():
            grid.display()
        else:
            print("There is no solution.")
        again = input("Another one? (Y/N) ")
        if again.strip().lower() not in ("y", "yes"):
            break


if __name__ == "__main__":
    main()
