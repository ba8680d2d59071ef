"""Finding the solver among the files that a student handed in."""

import posixpath
import re

from labkit.running.files import Files
from labkit.running.names import python_name
from labkit.running.sources import is_unwritten
from labkit.running.submission import Ranks
from labkit.text import decode

SOLVER = "threeInARowSolver.py"
BOARD = "threeInARowBoard.py"
MAIN = "threeInARowMain.py"
_DEFINES = re.compile(r"\bdef\s+findSolution\b")


def rank(files: Files) -> Ranks:
    """Rank the files that could be the three-in-a-row solver."""
    ranks: Ranks = {}
    for name, data in files.items():
        base = posixpath.basename(python_name(name) or name)
        is_text = base.lower().endswith(".txt") or "." not in base
        defines = bool((is_text or python_name(name)) and _DEFINES.search(decode(data)))
        if base not in (BOARD, MAIN, "conftest.py", "pytest.py") and (defines or python_name(name)):
            named = base.lower() == SOLVER.lower()
            unwritten = defines and is_unwritten(data, "findSolution")
            renamed = posixpath.basename(name) != SOLVER
            ranks[name] = (not (named or defines), unwritten), (not named, renamed, name.count("/"))
    return ranks
