# I did it with a loop, recursion confuses me.
# Each cell goes empty -> blue -> white -> empty again.
from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def fine(text):
    if "BBB" in text or "WWW" in text:
        return False
    return text.count("B") <= len(text) / 2 and text.count("W") <= len(text) / 2


def findSolution(board):
    size = board.size
    for k in range(size):
        if not fine(board.getRow(k)):
            return False

    todo = [(r, c) for r in range(size) for c in range(size) if board.getCell(r, c) == EMPTY]
    at = 0
    while at >= 0 and at < len(todo):
        r, c = todo[at]
        now = board.getCell(r, c)
        if now == EMPTY:
            board.setCell(r, c, BLUE)
        elif now == BLUE:
            board.setCell(r, c, WHITE)
        else:
            # tried both
            at -= 1
            continue
        if fine(board.getRow(r)) and fine(board.getColumn(c)):
            at += 1

    return at == len(todo)
