"""The constants that knew the labs by name."""

from labkit.paths import PACKAGE

THREE = "three-in-a-row"
SUDOKU = "sudoku"
LABS = (THREE, SUDOKU)
SOLVER = "threeInARowSolver.py"
BOARD = "threeInARowBoard.py"
MAIN = "threeInARowMain.py"
REFERENCE = PACKAGE / "reference" / SOLVER
