"""Solver for three in a row. The blanks go in a list and get handed down."""

from collections import Counter
from itertools import groupby

from threeInARowBoard import BLUE, EMPTY, WHITE, Board

COLORS = (BLUE, WHITE)
MAX_RUN = 2


def longest_run(line):
    best = 0
    for value, group in groupby(line):
        if value != EMPTY:
            best = len(list(group))
    return best


def violates(line):
    counts = Counter(line)
    for color in COLORS:
        if counts[color] > len(line) // 2:
            return True
    return longest_run(line) > MAX_RUN


def any_violation(board):
    for index in range(board.size):
        if violates(board.getRow(index)) or violates(board.getColumn(index)):
            return True
    return False


def fill(board, blanks):
    if not blanks:
        return any_violation(board)
    row, column = blanks.pop(0)
    for color in COLORS:
        board.setCell(row, column, color)
        if violates(board.getRow(row)) or violates(board.getColumn(column)):
            continue
        if fill(board, blanks):
            return True
    # dead end, put things back
    board.setCell(row, column, EMPTY)
    blanks.insert(0, (row, column))
    return False


def findSolution(board: Board) -> bool:
    span = range(board.size)
    blanks = [(r, c) for r in span for c in span if board.getCell(r, c) == EMPTY]
    return fill(board, blanks)
