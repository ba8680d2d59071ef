"""Backtracking with a loop, so that there is no recursion limit to worry about."""
from threeInARowBoard import BLUE, EMPTY, WHITE


def broken(line):
    too_many = 2 * line.count(BLUE) > len(line) or 2 * line.count(WHITE) > len(line)
    three = BLUE * 3 in line or WHITE * 3 in line
    return too_many or three


def any_broken(board):
    for i in range(board.size):
        if broken(board.getRow(i)) or broken(board.getColumn(i)):
            return True
    return False


def findSolution(board):
    if any_broken(board):
        return False
    todo = []
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                todo.append((r, c))
    done = []  # stack of the cells that have a color
    todo = todo.reverse()
    while len(todo) > 0:
        r, c = todo[-1]
        now = board.getCell(r, c)
        if now == WHITE:
            # both were tried, go back
            if len(done) == 0:
                return False
            todo.append(done.pop())
            continue
        if now == EMPTY:
            board.setCell(r, c, BLUE)
        else:
            board.setCell(r, c, WHITE)
        if not broken(board.getRow(r)) and not broken(board.getColumn(c)):
            done.append(todo.pop())
    return not any_broken(board)
