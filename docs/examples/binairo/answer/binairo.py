"""The model answer."""

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def findSolution(board: Board) -> bool:
    """Fill the board in place and return True, or return False and leave it as it was."""
    cell = firstEmptyCell(board)
    if cell is None:
        return True
    row, column = cell
    for color in (BLUE, WHITE):
        board.setCell(row, column, color)
        if keepsTheRules(board) and findSolution(board):
            return True
    board.setCell(row, column, EMPTY)
    return False


def firstEmptyCell(board: Board) -> tuple[int, int] | None:
    """Return the row and column of the first empty cell, or None if the board is full."""
    for row in range(board.size):
        if EMPTY in board.getRow(row):
            return row, board.getRow(row).index(EMPTY)
    return None


def keepsTheRules(board: Board) -> bool:
    """Return whether the rows, and the columns, break no rule yet."""
    rows = [board.getRow(index) for index in range(board.size)]
    columns = [board.getColumn(index) for index in range(board.size)]
    return all(map(isLegal, rows + columns)) and allDiffer(rows) and allDiffer(columns)


def isLegal(line: str) -> bool:
    """Return whether a line has no three alike side by side, and no color in over half of it."""
    for color in (BLUE, WHITE):
        if color * 3 in line or line.count(color) > len(line) // 2:
            return False
    return True


def allDiffer(lines: list[str]) -> bool:
    """Return whether no two of the full lines are equal."""
    full = [line for line in lines if EMPTY not in line]
    return len(set(full)) == len(full)
