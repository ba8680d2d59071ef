"""Three in a row, with the stretch goal. Read plainSolver.py first.

The search is the same, but here "viable" means "can still be completed".

Run it with:  python threeInARowMain.py --solver labkit/reference/threeInARowSolver.py
"""

from functools import lru_cache

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def findSolution(board: Board) -> bool:
    """Fill the board in place and return True, or return False and leave it as it was.

    In a solution, every row and column has as many blues as whites, and never three
    alike side by side. Two rows, or two columns, may be equal.
    """
    # Givens that clash in the last row would otherwise be found only after a very long search.
    return allLinesViable(board) and fillEmptyCells(board)


def fillEmptyCells(board: Board) -> bool:
    """Search for a solution from here. On False, every cell is as it was before the call."""
    cell = nextEmptyCell(board)
    if cell is None:
        return allLinesViable(board)  # a full line is viable only if it keeps both rules
    row, column = cell
    for color in (BLUE, WHITE):
        board.setCell(row, column, color)
        if isViableLine(board.getRow(row)) and isViableLine(board.getColumn(column)):
            if fillEmptyCells(board):
                return True
    board.setCell(row, column, EMPTY)
    return False


def nextEmptyCell(board: Board) -> tuple[int, int] | None:
    """Return the row and column of the first empty cell, or None if the board is full."""
    for row in range(board.size):
        column = board.getRow(row).find(EMPTY)
        if column >= 0:
            return row, column
    return None


def allLinesViable(board: Board) -> bool:
    """Return whether every row and every column is viable."""
    return all(
        isViableLine(board.getRow(index)) and isViableLine(board.getColumn(index))
        for index in range(board.size)
    )


@lru_cache(maxsize=100_000)  # the search asks about the same lines again and again
def isViableLine(line: str) -> bool:
    """Return whether the line's empty cells can be filled so that it keeps both rules.

    Asking only "is a rule broken yet?" also works, but notices a dead end late: it passes
    BBWBB---, though the last three cells would all have to be white.

    So walk along the line, and keep every legal way to fill it up to here. All that
    matters about a way is how many blues it has used and what its last two colors are.
    """
    ways = {(0, "")}
    for cell in line:
        colors = (BLUE, WHITE) if cell == EMPTY else (cell,)
        ways = {
            (blues + (color == BLUE), lastTwo[-1:] + color)
            for blues, lastTwo in ways
            for color in colors
            if lastTwo != color * 2
        }
    return any(2 * blues == len(line) for blues, _ in ways)
