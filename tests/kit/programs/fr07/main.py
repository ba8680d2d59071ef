from grid import Grid, Rules
from solver import Solver


def main():
    """Prompt, solve, repeat."""
    while True:
        grid = Grid.from_file(input("Path to puzzle: "))
        rules = Rules(grid)
        if not rules.consistent():
            print("The data is invalid")
            continue
        print(grid if Solver(grid, rules).solve() else "This puzzle has no solution")
        if input("Solve another (Y/N)? ").lower() not in ("y", "yes"):
            print("Bye")
            break


if __name__ == "__main__":
    main()
