"""Finding the solver among the files that a student handed in."""

import posixpath

from labkit.running.files import Files
from labkit.running.sources import is_unwritten
from labkit.running.submission import Ranks
from labkit.text import decode

SOLVER = "threeInARowSolver.py"
BOARD = "threeInARowBoard.py"
MAIN = "threeInARowMain.py"


def rank(files: Files) -> Ranks:
    """Rank the files that could be the three-in-a-row solver."""
    ranks: Ranks = {}
    for name, data in files.items():
        base = posixpath.basename(name)
        defines = name.lower().endswith((".py", ".txt")) and "def findSolution" in decode(data)
        if base not in (BOARD, MAIN, "conftest.py") and (defines or name.lower().endswith(".py")):
            named = base.lower() == SOLVER.lower()
            unwritten = defines and is_unwritten(data, "findSolution")
            ranks[name] = (not (named or defines), unwritten), (not named, name.count("/"))
    return ranks
