from itertools import product

from threeInARowBoard import EMPTY


def emptyCells(board):
    return [p for p in product(range(board.size), repeat=2) if board.getCell(*p) == EMPTY]
