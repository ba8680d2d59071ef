import re

from threeInARowBoard import BLUE, EMPTY, WHITE, Board

TRIPLE = re.compile(r"([BW])\1\1")


def broken(board):
    lines = [board.getRow(i) for i in range(board.size)]
    lines += [board.getColumn(i) for i in range(board.size)]
    text = "\n".join(lines)
    tooMany = r"([BW])(?:.*?\1){%d}" % (board.size // 2)
    return bool(TRIPLE.match(text) or re.search(tooMany, text))


def findSolution(board):
    if broken(board):
        return False
    gap = re.search("-", "".join(board.getRow(i) for i in range(board.size)))
    if gap is None:
        return True
    row, column = divmod(gap.start(), board.size)
    board.setCell(row, column, BLUE)
    if findSolution(board):
        return True
    board.setCell(row, column, WHITE)
    if findSolution(board):
        return True
    board.setCell(row, column, EMPTY)
    return False
