"""Binairo, solved by backtracking. Open lab.html to read what to do."""

from threeInARowBoard import Board


def findSolution(board: Board) -> bool:
    """Fill the board in place and return True, or return False and leave it as it was."""
    raise NotImplementedError("findSolution is not written yet")
