from itertools import groupby
from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def longest_run(line):
    return max((len(list(g)) for k, g in groupby(line) if k != EMPTY), default=0)


def dead(line):
    if longest_run(line) >= 3:
        return True
    return max(line.count(BLUE), line.count(WHITE)) > len(line) // 2


def findSolution(board):
    for x in range(board.size):
        column = board.getColumn(x)
        if EMPTY in column:
            y = column.index(EMPTY)
            break
    else:
        return not any(dead(board.getRow(i)) or dead(board.getColumn(i)) for i in range(board.size))

    for paint in (BLUE, WHITE):
        board.setCell(y, x, paint)
        if dead(board.getColumn(y)) or dead(board.getRow(x)):
            continue
        if findSolution(board):
            return True
    board.setCell(y, x, EMPTY)
    return False
