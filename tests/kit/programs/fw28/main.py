# Sudoku lab
# Solves a puzzle from a file with backtracking.


class Sudoku:
    """A Sudoku puzzle."""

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

    def is_safe(self, row, col, num):
        """Can num go at row, col?"""
        for i in range(9):
            if self.cells[row][i] == num:
                return False
        for i in range(9):
            if self.cells[i][col] == num:
                return False
        top = row - row % 3
        left = col - col % 3
        for i in range(3):
            for j in range(3):
                if self.cells[top + i][left + j] == num:
                    return False
        return True

    def givens_ok(self):
        """Take each given out and see if it could go back in."""
        for r in range(9):
            for c in range(9):
                num = self.cells[r][c]
                if num > 9:
                    return False
                if num != 0:
                    self.cells[r][c] = 0
                    ok = self.is_safe(r, c, num)
                    self.cells[r][c] = num
                    if not ok:
                        return False
        return True

    def solve(self):
        """Return True if the grid could be filled in."""
        spot = self.find_empty()
        if spot is None:
            return True
        row, col = spot
        for num in range(1, 10):
            if self.is_safe(row, col, num):
                self.cells[row][col] = num
                if self.solve():
                    return True
                self.cells[row][col] = 0
        return False


def main():
    """Keep solving puzzles until the user is done."""
    while True:
        grid = Sudoku()
        grid.load(input("Puzzle file: "))
        if not grid.givens_ok():
            print("That puzzle is invalid.")
            continue
        if grid.solve():
            grid.display()
        else:
            print("There is no solution.")
        again = input("Another one? (Y/N) ")
        if again.strip().lower() not in ("y", "yes"):
            break


if __name__ == "__main__":
    main()
