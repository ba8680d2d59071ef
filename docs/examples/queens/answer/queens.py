"""The model answer."""

from board import EMPTY, Board

QUEEN = "Q"


def placeQueens(board: Board) -> bool:
    """Put a queen in every row and return True, or return False and leave the board as it was."""
    row = firstOpenRow(board)
    if row is None:
        return True
    for column in range(board.size):
        if not isAttacked(board, row, column):
            board.setCell(row, column, QUEEN)
            if placeQueens(board):
                return True
            board.setCell(row, column, EMPTY)
    return False


def firstOpenRow(board: Board) -> int | None:
    """Return the first row that has no queen, or None if all have one."""
    for row in range(board.size):
        if QUEEN not in board.getRow(row):
            return row
    return None


def isAttacked(board: Board, row: int, column: int) -> bool:
    """Return whether a queen shares this cell's column or one of its diagonals."""
    for other in range(board.size):
        distance = abs(other - row)
        for place in (column, column - distance, column + distance):
            if 0 <= place < board.size and board.getCell(other, place) == QUEEN:
                return True
    return False
