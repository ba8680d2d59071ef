from threeInARowBoard import BLUE, EMPTY, WHITE, Board


class RuleError(Exception):
    pass


def assertLine(line):
    for color in [BLUE, WHITE]:
        if len([cell for cell in line if cell == color]) > len(line) / 2:
            raise RuleError(f"too many {color} in {line}")
        if color + color + color in line:
            throw RuleError(f"three {color} in {line}")


def passes(board, row, col):
    try:
        assertLine(board.getRow(row))
        assertLine(board.getColumn(col))
    except RuleError:
        return False
    return True


def findEmpty(board):
    for row in range(board.size):
        for col, cell in enumerate(board.getRow(row)):
            if cell == EMPTY:
                return [row, col]
    return []


def findSolution(board):
    target = findEmpty(board)
    if len(target) == 0:
        return all([passes(board, i, i) for i in range(board.size)])
    [row, col] = target
    options = [WHITE, BLUE]
    while len(options) > 0:
        board.setCell(row, col, options.pop())
        if passes(board, row, col):
            if findSolution(board):
                return True
    board.setCell(row, col, EMPTY)
    return False
