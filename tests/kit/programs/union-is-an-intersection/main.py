"""Command line front end and search."""

from model import Grid, Loader, PuzzleError


class Backtracker:
    """Depth-first search over a Grid."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    def run(self, start: int = 0) -> bool:
        """Fill the open cells from position start onward."""
        for position in range(start, 81):
            r, c = divmod(position, 9)
            if self.grid.cells[r][c] == 0:
                return self._try_cell(r, c, position)
        return True

    def _try_cell(self, r: int, c: int, position: int) -> bool:
        """Try each candidate of one cell."""
        for digit in self.grid.used(r, c).missing():
            self.grid.place(r, c, digit)
            if self.run(position + 1):
                return True
            self.grid.erase(r, c)
        return False


def main() -> None:
    """Ask for puzzle files and solve them, until the user has had enough."""
    loader = Loader()
    while True:
        try:
            grid = loader.load(input("puzzle> "))
        except PuzzleError as error:
            print(f"INVALID: {error}")
            continue
        if Backtracker(grid).run():
            for row in grid.cells:
                print(*row)
        else:
            print("NO SOLUTION")
        if input("continue [y/N]> ").lower() not in ("y", "yes"):
            return


if __name__ == "__main__":
    main()
