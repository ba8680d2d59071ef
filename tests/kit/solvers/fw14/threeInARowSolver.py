"""Three in a row, solved by backtracking.

Run it with:  python threeInARowMain.py
"""

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def findEmpty(board):
    for row in range(board.size):
        for col in range(board.size):
            if board.getCell(row, col) == EMPTY:
                return row, col
    return None


def isViable(line):
    if line.count(BLUE) > len(line) / 2:
        return False
    if line.count(WHITE) > len(line) / 2:
        return False
    return True


def isSolution(board):
    pass


def findSolution(board: Board) -> bool:
    # Find the next empty cell.
    cell = findEmpty(board)
    # If there is none, return whether the board is a solution.
    if cell is None:
        return isSolution(board)
    # Otherwise place one color there (usually blue).
    board.setCell(cell[0], cell[1], BLUE)
    #     If its row and column are still viable, recurse, and return True on success.
    if isViable(board.getRow(cell[0])):
        print("viable")
    # Do the same with the other color.
    # If both fail, set the cell back to EMPTY and return False.
    return False
