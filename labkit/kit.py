"""The names of the labs."""

from labkit.paths import PACKAGE

REFERENCE = PACKAGE / "reference" / "threeInARowSolver.py"
THREE = "three-in-a-row"
SUDOKU = "sudoku"
LABS = (THREE, SUDOKU)
