"""Three in a row, solved by backtracking.

Run it with:  python threeInARowMain.py
"""

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def lineIsSafe(cells):
    counts = {BLUE: 0, WHITE: 0, EMPTY: 0}
    for cell in cells:
        counts[cell] += 1
    if counts[BLUE] * 2 > len(cells) or counts[WHITE] * 2 > len(cells):
        return False
    for i in range(len(cells) - 2):
        window = cells[i:i + 3]
        if window == [BLUE] * 3 or window == [WHITE] * 3:
            return False
    return True


def canPlace(board, row, column, color):
    # pretend to put it there and see if its ok
    across = list(board.getRow(row))
    down = list(board.getColumn(column))
    across[column] = color
    down[column] = color
    return lineIsSafe(across) and lineIsSafe(down)


def wholeBoard(board):
    for i in range(board.size):
        if not lineIsSafe(list(board.getRow(i))):
            return False
    for i in range(board.size):
        if not lineIsSafe(list(board.getColumn(i))):
            return False
    return True


def firstEmpty(board):
    for row in range(board.size):
        for column in range(board.size):
            if board.getCell(row, column) == EMPTY:
                return row, column
    return None, None


def findSolution(board: Board) -> bool:
    """Fill the board in place and return True, or return False and leave it as it was.

    In a solution, every row and column has as many blues as whites, and never three
    alike side by side. Two rows, or two columns, may be equal.
    """
    row, column = firstEmpty(board)
    if row is None:
        return wholeBoard(board)
    for color in (BLUE, WHITE):
        if canPlace(board, row, column, color):
            board.setCell(row, column, color)
            if findSolution(board):
                return True
            board.setCell(row, column, EMPTY)
    return False


if __name__ == "__main__":
    # This runs only when you run this file itself. Tests of your own can go here.
    print("To try your solver on a board, run threeInARowMain.py, which is beside this file.")
