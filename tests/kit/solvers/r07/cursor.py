from itertools import product

from threeInARowBoard import EMPTY


def next_open(board):
    for row, column in product(range(board.size), repeat=2):
        if board.getCell(row, column) == EMPTY:
            return (row, column)
