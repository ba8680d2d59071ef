"""N queens, solved by backtracking. Open lab.html to read what to do."""

from board import Board

QUEEN = "Q"


def placeQueens(board: Board) -> bool:
    """Put a queen in every row and return True, or return False and leave the board as it was."""
    raise NotImplementedError("placeQueens is not written yet")
