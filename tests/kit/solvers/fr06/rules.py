import re
from collections import Counter

TRIPLE = re.compile(r"([BW])\1\1")


def conflict(line):
    tally = Counter(line)
    return TRIPLE.search(line) is not None or max(tally["B"], tally["W"]) > len(line) // 2


def conflictAt(board, row, col):
    return conflict(board.getRow(row)) or conflict(board.getColumn(col))


def isSolved(board):
    return not any(conflictAt(board, i, i) for i in range(board.size))
