"""Three in a row, solved by backtracking.

Run it with:  python threeInARowMain.py
"""

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def obeysRules(line):
    """
    Parameters: line (str), a row or a column
    Returns: True if no rule is broken
    """
    for a, b, c in zip(line, line[1:], line[2:]):
        if a == b == c and a != EMPTY:
            return False
    maximum = len(line) // 2
    if line.count(BLUE) > maximum or line.count(WHITE) > maximum:
        return False
    return True


def canPlace(board, row, column, color):
    """
    Pretends to put the color in, to see if it would be allowed
    """
    across = board.getRow(row)
    down = board.getColumn(column)
    across = across[:column] + color + across[column + 1:]
    down = down[:column] + color + down[column + 1:]
    return obeysRules(across) and obeysRules(down)


def emptyCells(board):
    """
    Returns: list of (row, column)
    """
    size = board.size
    return [(r, c) for r in range(size) for c in range(size) if board.getCell(r, c) == EMPTY]


def isWinner(board):
    for index in range(board.size):
        if not obeysRules(board.getRow(index)) or not obeysRules(board.getColumn(index)):
            return False
    return True


def findSolution(board: Board) -> bool:
    remaining = emptyCells(board)
    if not remaining:
        return isWinner(board)
    row, column = remaining[0]
    for color in [BLUE, WHITE]:
        if canPlace(board, row, column, color):
            board.setCell(row, column, color)
            if findSolution(board):
                return True
            board.setCell(row, column, EMPTY)
    return False


if __name__ == "__main__":
    # This runs only when you run this file itself. Tests of your own can go here.
    print("To try your solver on a board, run threeInARowMain.py, which is beside this file.")
