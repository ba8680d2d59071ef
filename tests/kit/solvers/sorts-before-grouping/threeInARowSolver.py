from collections import Counter
from contextlib import contextmanager
from itertools import groupby
from threeInARowBoard import BLUE, EMPTY, WHITE


class Keep(Exception):
    pass


@contextmanager
def pencil(board, r, c, color):
    board.setCell(r, c, color)
    yield
    board.setCell(r, c, EMPTY)


def fine(line):
    tally = Counter(line)
    runs = [len(list(g)) for k, g in groupby(sorted(line)) if k != EMPTY]
    return max(tally[BLUE], tally[WHITE]) <= len(line) // 2 and max(runs, default=0) < 3


def walk(board, todo):
    if not todo:
        raise Keep
    (r, c), *rest = todo
    for color in (BLUE, WHITE):
        with pencil(board, r, c, color):
            if fine(board.getRow(r)) and fine(board.getColumn(c)):
                walk(board, rest)


def findSolution(board):
    n = board.size
    if not all(fine(board.getRow(i)) and fine(board.getColumn(i)) for i in range(n)):
        return False
    try:
        walk(board, [(r, c) for r in range(n) for c in range(n) if board.getCell(r, c) == EMPTY])
    except Keep:
        return True
    return False
