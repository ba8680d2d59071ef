import threeInARowBoard as tb

DEBUG = False


def all_lines(b):
    lines = []
    for i in range(b.size):
        lines.append(b.getRow(i))
    for i in range(1, b.size):
        lines.append(b.getColumn(i))
    return lines


def count_errors(b):
    """how many rules are broken right now"""
    errors = 0
    for line in all_lines(b):
        if line.count(tb.BLUE) > b.size // 2:
            errors += 1
        if line.count(tb.WHITE) > b.size // 2:
            errors += 1
        if "BBB" in line or "WWW" in line:
            errors += 1
    return errors


def first_empty(b):
    # number the cells 0,1,2,... like reading a book
    for k in range(b.size * b.size):
        if b.getCell(k // b.size, k % b.size) == tb.EMPTY:
            return k
    return None


def findSolution(board):
    if DEBUG:
        print(board)
    if count_errors(board) > 0:
        return False
    k = first_empty(board)
    if k is None:
        return True
    y = k // board.size
    x = k % board.size
    board.setCell(y, x, tb.BLUE)
    if findSolution(board):
        return True
    board.setCell(x, y, tb.WHITE)
    if findSolution(board):
        return True
    board.setCell(y, x, tb.EMPTY)
    return False
