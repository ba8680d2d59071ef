"""Solver. I make a list of the holes first and then go down the list."""

from threeInARowBoard import BLUE, EMPTY, WHITE, Board

COLORS = [BLUE, WHITE]


def listHoles(board):
    """All the empty positions, in reading order."""
    holes = []
    for i in range(board.size):
        for j in range(board.size):
            if board.getCell(i, j) == EMPTY:
                holes.append((i, j))
    return holes


def broken(line):
    """True if the line already breaks a rule."""
    limit = len(line) // 2
    for color in COLORS:
        if color * 3 in line:
            return True
        if line.count(color) > limit:
            return True
    return False


def allLines(board):
    """Every row and every column."""
    lines = []
    for i in range(board.size):
        lines.append(board.getRow(i))
        lines.append(board.getColumn(i))
    return lines


def fill(board, holes, k):
    """Fill hole number k and the ones after it."""
    if k == len(holes) - 1:
        for line in allLines(board):
            if broken(line):
                return False
        return True
    i, j = holes[k]
    for color in COLORS:
        board.setCell(i, j, color)
        if broken(board.getRow(i)) or broken(board.getColumn(j)):
            continue
        if fill(board, holes, k + 1):
            return True
    board.setCell(i, j, EMPTY)
    return False


def findSolution(board: Board) -> bool:
    holes = listHoles(board)
    return fill(board, holes, 0)
