"""Finding the solver among the files that a student handed in."""

from labkit.lab import find_lab
from labkit.running.files import Files
from labkit.running.ranking import rank_solvers
from labkit.running.submission import Ranks

SOLVER = "threeInARowSolver.py"
BOARD = "threeInARowBoard.py"
MAIN = "threeInARowMain.py"


def rank(files: Files) -> Ranks:
    """Rank the files that could be the three-in-a-row solver."""
    lab = find_lab("three-in-a-row")
    return rank_solvers(files, lab.starter, lab.function, lab.given, lab.is_unwritten)
