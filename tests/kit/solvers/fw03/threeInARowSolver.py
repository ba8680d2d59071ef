"""Three in a row, solved by backtracking."""

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def threeSame(cells):
    for i in range(len(cells) - 2):
        if cells[i] == cells[i + 1] and cells[i + 1] == cells[i + 2]:
            return True
    return False


def overHalf(cells):
    blues = len([x for x in cells if x == BLUE])
    whites = len([x for x in cells if x == WHITE])
    return max(blues, whites) > len(cells) // 2


def isDead(board, row, column):
    across = list(board.getRow(row))
    down = list(board.getColumn(column))
    return threeSame(across) or threeSame(down) or overHalf(across) or overHalf(down)


def solveFrom(board, position):
    if position == board.size ** 2:
        for i in range(board.size):
            if isDead(board, i, i):
                return False
        return True
    row = position // board.size
    column = position % board.size
    if board.getCell(row, column) != EMPTY:
        return solveFrom(board, position + 1)
    for color in (BLUE, WHITE):
        board.setCell(row, column, color)
        if not isDead(board, row, column):
            if solveFrom(board, position + 1):
                return True
    board.setCell(row, column, EMPTY)
    return False


def findSolution(board: Board) -> bool:
    return solveFrom(board, 0)
