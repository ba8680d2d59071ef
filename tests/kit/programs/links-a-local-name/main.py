from puzzle import Puzzle
from solver import Solver


def main():
    """Main loop of the program."""
    while True:
        path = input("Puzzle file: ")
        puzzle = Puzzle(path)
        if not puzzle.is_legal():
            print("That puzzle is invalid.")
            continue
        solver = Solver(puzzle)
        if solver.solve():
            puzzle.display()
        else:
            print("There is no solution.")
        again = input("Continue? (Y/N) ")
        if again.lower() not in ("y", "yes"):
            break


if __name__ == "__main__":
    main()
