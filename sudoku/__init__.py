"""The model answer to the Sudoku lab: a backtracking solver that uses no library container.

`Reader` gets puzzles out of a file, through `Notation` and `Section`, and `Validator` checks
them. A `Board` holds one puzzle's cells, and `Solver` searches it, with the open cells in a
`LinkedList` and each cell's choices in a `CandidateSet`. `Dialogue` talks to the user.

The rest goes beyond the lab, and is reached only through `relay`: `FastSolver` takes over on
puzzles where the lab's search would seem to hang.

>>> board = Board("003020600900305001001806400008102900700000008"
...               "006708200002609500800203009005010300")
>>> solver = Solver(board)
>>> solver.solve(), solver.placements
(True, 200)
>>> board.digits()[:9]
'483921657'
"""

import sys

if sys.hexversion < 0x030A0000:  # first, since an older Python stumbles over what follows
    sys.stderr.write("This needs Python 3.10 or later, not " + sys.version.split()[0] + ".\n")
    sys.exit(2)

from .board import Board, Cell
from .candidate_set import CandidateSet
from .dialogue import Dialogue
from .fast_solver import FastSolver
from .linked_list import LinkedList
from .reader import Reader
from .solver import Solver
from .validator import InvalidPuzzle, Validator

__all__ = [
    "Board",
    "CandidateSet",
    "Cell",
    "Dialogue",
    "FastSolver",
    "InvalidPuzzle",
    "LinkedList",
    "Reader",
    "Solver",
    "Validator",
]
