"""The model answer to the Sudoku lab: a backtracking solver that uses no library container.

Read the files in this order:

1. `dialogue` asks for a file and prints the answer.
2. `reader` gets the grid out of the file.
3. `validator` checks it.
4. `solver` searches.
5. `board` holds the cells.
6. `candidate_set` and `linked_list` are our own set and list.

The folder `extras` is no part of the lab, and you can pass over it.

>>> board = Board("003020600900305001001806400008102900700000008"
...               "006708200002609500800203009005010300")
>>> solver = Solver(board)
>>> solver.solve(), solver.placements
(True, 200)
>>> board.digits()[:9]
'483921657'
"""

import sys

if sys.hexversion < 0x030A0000:  # 3.10. This comes first, since an older Python fails below.
    sys.stderr.write("This needs Python 3.10 or later, not " + sys.version.split()[0] + ".\n")
    sys.exit(2)

from .board import Board, Cell
from .candidate_set import CandidateSet
from .dialogue import Dialogue
from .extras import released as released  # importing it keeps earlier versions' names working
from .extras.fast_solver import FastSolver
from .linked_list import LinkedList
from .reader import Reader
from .solver import Solver
from .validator import InvalidPuzzle, Validator

__all__ = [
    "Dialogue",
    "Reader",
    "Validator",
    "InvalidPuzzle",
    "Solver",
    "Board",
    "Cell",
    "CandidateSet",
    "LinkedList",
    "FastSolver",
]
