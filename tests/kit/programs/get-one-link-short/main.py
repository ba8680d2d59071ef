"""Sudoku lab."""
from puzzle import Puzzle, Referee


class Solver:
    """Backtracking search."""

    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.referee = Referee(puzzle)

    def solve(self):
        """Fill the puzzle. Returns whether it worked."""
        spot = self.puzzle.first_open()
        if spot is None:
            return True
        row, col = spot
        options = self.referee.candidates(row, col)
        for i in range(len(options)):
            self.puzzle.cells[row][col] = options.get(i)
            if self.solve():
                return True
            self.puzzle.cells[row][col] = 0
        return False


def main():
    """Talk to the user."""
    while True:
        puzzle = Puzzle(input("Puzzle file: "))
        if not Referee(puzzle).is_legal():
            print("That puzzle is invalid.")
            continue
        if Solver(puzzle).solve():
            puzzle.display()
        else:
            print("There is no solution.")
        answer = input("Continue? (Y/N) ")
        if answer.strip().lower not in ("y", "yes"):
            break


if __name__ == "__main__":
    main()
