from puzzle import Puzzle
from solver import Solver


def main():
    """Driver."""
    while True:
        puzzle = Puzzle(input("Path to puzzle: ").strip())
        if not puzzle.valid():
            print("*** Invalid ***")
            continue
        if Solver(puzzle).solve():
            for row in puzzle.grid:
                print("{} {} {}   {} {} {}   {} {} {}".format(*row))
        else:
            print("*** No solution ***")
        choice = input("Type Y to continue: ").strip()
        if choice.lower() not in ("y", "yes"):
            break


if __name__ == "__main__":
    main()
