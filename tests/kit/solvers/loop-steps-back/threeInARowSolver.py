# Lab: three in a row
# k moves forward when a color fits and backward at a dead end
from threeInARowBoard import BLUE, EMPTY, WHITE, Board

MAX_CELLS = 900


def load_blanks(board, rows, cols):
    count = 0
    for i in range(board.size):
        for j in range(board.size):
            if board.getCell(i, j) == EMPTY:
                rows[count] = i
                cols[count] = j
                count += 1
    return count


def errors_in(line):
    errors = 0
    n = len(line)
    if line.count(BLUE) * 2 > n or line.count(WHITE) * 2 > n:
        errors += 1
    for i in range(0, n):
        if line[i] != EMPTY and line[i - 2] == line[i - 1] == line[i]:
            errors += 1
    return errors


def total_errors(board):
    total = 0
    for i in range(board.size):
        total += errors_in(board.getRow(i)) + errors_in(board.getColumn(i))
    return total


def findSolution(board: Board) -> bool:
    rows = [0] * MAX_CELLS
    cols = [0] * MAX_CELLS
    count = load_blanks(board, rows, cols)
    k = 0
    while k >= 0:
        if k == count:
            if total_errors(board) == 0:
                return True
            k -= 1
            continue
        r = rows[k]
        c = cols[k]
        current = board.getCell(r, c)
        if current == WHITE:
            k -= 1
            continue
        if current == EMPTY:
            board.setCell(r, c, BLUE)
        else:
            board.setCell(r, c, WHITE)
        if errors_in(board.getRow(r)) + errors_in(board.getColumn(c)) == 0:
            k += 1
    return False
