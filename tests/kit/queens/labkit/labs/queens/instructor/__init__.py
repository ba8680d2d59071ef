"""The side of n queens that no handout gets."""

from pathlib import Path

from labkit.labs.queens.instructor.answer import place_queens

from labkit.checks.cases import Case
from labkit.lab import Instructor

SKELETON = '''def place_queens(board):
    """Put a "Q" in each row of a list of lists and return True, or return False."""
    raise NotImplementedError("place_queens is not written yet")
'''


class QueensInstructor(Instructor):
    """The instructor's side of the lab."""

    model = Path(__file__).with_name("answer.py")

    def make_cases(self, rng):
        return {
            "solvable": [Case(["-" * size] * size, True) for size in (4, rng.choice((5, 6)))],
            "unsolvable": [Case(["---"] * 3, False)],
        }

    def solve(self, rows):
        board = [list(row) for row in rows]
        return ["".join(row) for row in board] if place_queens(board) else None

    def handout(self):
        return {"queens.py": SKELETON.encode()}


INSTRUCTOR = QueensInstructor()
