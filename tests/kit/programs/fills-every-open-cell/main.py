class Grid:
    """The 81 cells, as one string."""

    def __init__(self, values):
        self.too_big = any(len(value) > 1 for value in values)
        self.cells = "".join(value[0] for value in values)

    def put(self, index, digit):
        """Fill one cell."""
        self.cells = self.cells.replace("0", digit)

    def clear(self, index, digit):
        """Open one cell again."""
        self.cells = self.cells[:index] + "0" + self.cells[index + 1:]

    def show(self):
        """Print nine rows."""
        for start in range(0, 81, 9):
            print(" ".join(self.cells[start:start + 9]))


class Rules:
    """Knows what may stand where."""

    def fits(self, cells, index, digit):
        """No other cell of its row, column or box has the digit."""
        row, column = divmod(index, 9)
        corner = row // 3 * 27 + column // 3 * 3
        for k in range(9):
            for other in (row * 9 + k, k * 9 + column, corner + k // 3 * 9 + k % 3):
                if other != index and cells[other] == digit:
                    return False
        return True

    def valid(self, grid):
        """Every given fits."""
        for index, digit in enumerate(grid.cells):
            if digit != "0" and not self.fits(grid.cells, index, digit):
                return False
        return not grid.too_big


class Solver:
    """Backtracks."""

    def __init__(self, grid):
        self.grid = grid
        self.rules = Rules()

    def solve(self):
        """Fill the first open cell, and go on."""
        index = self.grid.cells.find("0")
        if index < 0:
            return True
        for digit in "123456789":
            if self.rules.fits(self.grid.cells, index, digit):
                self.grid.put(index, digit)
                if self.solve():
                    return True
                self.grid.clear(index, digit)
        return False


def main():
    """Ask for puzzles."""
    while True:
        with open(input("Path: ")) as file:
            grid = Grid(file.read().split())
        if not Rules().valid(grid):
            print("invalid")
            continue
        if Solver(grid).solve():
            grid.show()
        else:
            print("no solution")
        if input("Continue? ").lower() not in ("y", "yes"):
            break


main()
