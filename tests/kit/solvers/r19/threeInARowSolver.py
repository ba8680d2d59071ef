from functools import lru_cache

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


@lru_cache(maxsize=None)
def completable(rest, balance=0, tail=""):
    """Can the rest of a line be filled, given blues minus whites and the last two cells?"""
    if rest == "":
        return balance == 0
    choices = (BLUE, WHITE) if rest[0] == EMPTY else (rest[0],)
    for color in choices:
        if tail == color * 2:
            continue
        step = 1 if color == BLUE else -1
        if completable(rest[1:], balance + step, tail[-1:] + color):
            return True
    return False


def search(board, cells):
    if not cells:
        return True
    (row, column), *others = cells
    for color in (BLUE, WHITE):
        board.setCell(row, column, color)
        if completable(board.getRow(row)) and completable(board.getColumn(column)):
            if search(board, others):
                return True
    board.setCell(row, column, EMPTY)
    return False


def findSolution(board: Board) -> bool:
    indexes = range(board.size)
    if not all(completable(board.getRow(i)) and completable(board.getColumn(i)) for i in indexes):
        return False
    return search(board, [(r, c) for r in indexes for c in indexes if not board.isGiven(r, c)])
