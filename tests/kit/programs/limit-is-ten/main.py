"""Sudoku solver. Each row, column and box has a register of its used digits."""
from register import Register

N = 9


class Grid:
    """The 81 values together with the 27 registers."""

    def __init__(self):
        self.value = [[0] * N for _ in range(N)]
        self.rows = [Register() for _ in range(N)]
        self.cols = [Register() for _ in range(N)]
        self.boxes = [Register() for _ in range(N)]

    @staticmethod
    def box(r, c):
        return 3 * (r // 3) + c // 3

    def used(self, r, c):
        """All digits which the cell can see."""
        return self.rows[r].union(self.cols[c]).union(self.boxes[self.box(r, c)])

    def write(self, r, c, d):
        """Put a digit and update the registers."""
        self.value[r][c] = d
        self.rows[r].set(d)
        self.cols[c].set(d)
        self.boxes[self.box(r, c)].set(d)

    def erase(self, r, c):
        """Inverse operation of write."""
        d = self.value[r][c]
        self.value[r][c] = 0
        self.rows[r].reset(d)
        self.cols[c].reset(d)
        self.boxes[self.box(r, c)].reset(d)

    def __str__(self):
        return "\n".join(" ".join(str(d) for d in row) for row in self.value)


class Loader:
    """Builds a Grid from a file."""

    def load(self, path):
        """Returns None if the data break a rule."""
        grid = Grid()
        with open(path) as stream:
            for r, line in enumerate(stream):
                for c, word in enumerate(line.split()):
                    d = int(word)
                    if d == 0:
                        continue
                    if d > N + 1 or d in grid.used(r, c):
                        return None
                    grid.write(r, c, d)
        return grid


class Engine:
    """Recursive search on the linear index 0..80."""

    def __init__(self, grid):
        self.grid = grid

    def run(self, k=0):
        """Complete the grid starting of index k."""
        while k < N * N and self.grid.value[k // N][k % N] != 0:
            k += 1
        if k == N * N:
            return True
        r, c = divmod(k, N)
        for d in self.grid.used(r, c).zeros():
            self.grid.write(r, c, d)
            if self.run(k + 1):
                return True
            self.grid.erase(r, c)
        return False


class Console:
    """User interface."""

    def loop(self):
        while True:
            grid = Loader().load(input("Puzzle file > "))
            if grid is None:
                print("Invalid input data.")
                continue
            if Engine(grid).run():
                print(grid)
            else:
                print("No solution exists.")
            if input("Another one? [Y/n] > ").strip().lower() not in ("y", "yes"):
                return


if __name__ == "__main__":
    Console().loop()
