"""Three in a row, solved by the lab's five steps.

Run it with:  python threeInARowMain.py --solver labkit/reference/plainSolver.py
"""

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def findSolution(board: Board) -> bool:
    """Fill the board in place and return True, or return False and leave it as it was."""
    # 1. Find the next empty cell.
    cell = nextEmptyCell(board)
    # 2. If there is none, return whether the board is a solution.
    if cell is None:
        return allLinesViable(board)
    row, column = cell
    # 3. Place blue. If its row and column are still viable, recurse.
    # 4. Do the same with white.
    for color in (BLUE, WHITE):
        board.setCell(row, column, color)
        if isViableLine(board.getRow(row)) and isViableLine(board.getColumn(column)):
            if findSolution(board):
                return True
    # 5. Both failed, so empty the cell again.
    board.setCell(row, column, EMPTY)
    return False


def nextEmptyCell(board: Board) -> tuple[int, int] | None:
    """Return the row and column of the first empty cell, or None if the board is full."""
    for row in range(board.size):
        for column in range(board.size):
            if board.getCell(row, column) == EMPTY:
                return row, column
    return None


def isViableLine(line: str) -> bool:
    """Return whether a row or column breaks no rule yet."""
    for color in (BLUE, WHITE):
        # Does the color fill over half the line, or stand three in a row? ("B" * 3 is "BBB".)
        if line.count(color) > len(line) // 2 or color * 3 in line:
            return False
    return True


def allLinesViable(board: Board) -> bool:
    """Return whether every line is viable. On a full board, that makes it a solution.

    The search tests only the lines that it writes in, so it never tests one that is all givens.
    """
    for index in range(board.size):
        if not isViableLine(board.getRow(index)) or not isViableLine(board.getColumn(index)):
            return False
    return True
