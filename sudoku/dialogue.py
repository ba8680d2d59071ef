"""Everything that the user types and reads."""

from collections.abc import Callable

from .board import Board
from .extras.hand_over import HandOver
from .extras.paths import find_file
from .reader import Reader
from .solver import Solver
from .validator import InvalidPuzzle, Validator

# What came of a puzzle, from best to worst. These are the program's exit codes too.
SOLVED = 0
NO_SOLUTION = 1
INVALID = 2

HAND_OVER_AFTER = 400_000  # placements, which take a second or two


class Dialogue:
    """Asks for puzzle files and prints their answers."""

    def __init__(self, solver: str = "auto") -> None:
        """Choose who solves: "handout" (the lab's search), "fast", or "auto" (fast if need be)."""
        self._validator = Validator()
        self._hand_over = HandOver(solver, HAND_OVER_AFTER)

    def run(self) -> None:
        """Answer one file after another, until the user stops or the input ends."""
        try:
            while True:
                path = self.locate(input("Path of a puzzle file: ").strip())
                if not path:
                    continue
                outcome = self.answer_file(path)
                if outcome == INVALID:
                    continue
                if not self._wants_another():
                    return
        except EOFError:
            print()

    def answer_file(self, path: str) -> int:
        """Print the answer to each puzzle in a file, and return the worst outcome."""
        self._hand_over.start_afresh()  # each file begins with the chosen solver
        worst = SOLVED
        try:
            reader = Reader(path)
            one_line_each = reader.has_several_grids()
            for grid in reader:
                outcome = self._answer(grid, one_line_each)
                worst = max(worst, outcome)
        except InvalidPuzzle as error:
            print(f"invalid: {error}")
            return INVALID
        return worst

    def _answer(self, grid: str, on_one_line: bool) -> int:
        """Check a grid, solve it and print the answer. Returns the outcome."""
        try:
            digits = self._validator.check(grid)
        except InvalidPuzzle as error:
            print(f"invalid: {error}")
            return INVALID
        # Beyond the lab: this calls _solve, but lets a faster solver finish a very long search.
        solution = self._hand_over.run(self._solve, digits)
        if solution is None:
            print("no solution" if on_one_line else "This puzzle has no solution.")
            return NO_SOLUTION
        print(solution if on_one_line else Board(solution))  # a Board prints as nine lines
        return SOLVED

    def _solve(self, digits: str, on_progress: Callable[[int], None]) -> str | None:
        """Return the 81 digits of a puzzle's solution, or None if it has none."""
        board = Board(digits)
        solver = Solver(board, on_progress)
        if solver.solve():
            return board.digits()
        return None

    def _wants_another(self) -> bool:
        """Ask whether to continue."""
        reply = input("Continue? (Y/N) ")
        return reply.strip().lower() in ("y", "yes")

    def locate(self, text: str) -> str:
        """Return the path of the file that the user means."""
        return find_file(text)  # Beyond the lab: a path in quotes, or the name of an example.
