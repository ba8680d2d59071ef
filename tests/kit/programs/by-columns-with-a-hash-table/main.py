"""Entry point of the Sudoku solver."""

from grid import Grid
from search import DepthFirst


def ask_for_grid() -> Grid:
    """Prompt until a file holds a legal puzzle."""
    while True:
        grid = Grid.from_file(input("Path to a puzzle: ").strip())
        if grid.is_consistent():
            return grid
        print("That file is invalid.")


def main() -> None:
    """Ask for puzzle files and solve them, until the user has had enough."""
    more = True
    while more:
        grid = ask_for_grid()
        print(grid if DepthFirst(grid).complete() else "It has no solution.")
        more = input("Continue? ").strip().lower() in ("y", "yes")


if __name__ == "__main__":
    main()
