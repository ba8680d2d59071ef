from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def violations(line):
    """How many times this line breaks a rule."""
    total = 0
    for color in BLUE, WHITE:
        total += max(0, line.count(color) - len(line) // 2)
        total += line.count(color * 3)
    return total


def fill(board, index):
    n = board.size
    if index == n * n:
        return sum(violations(board.getRow(i)) + violations(board.getColumn(i)) for i in range(n)) == 0
    row, col = divmod(index, n)
    if board.isGiven(row, col):
        return fill(board, index + 1)
    for color in BLUE, WHITE:
        board.setCell(row, col, color)
        if violations(board.getRow(row)) + violations(board.getColumn(col)) == 0:
            if fill(board, index + 1):
                return True
        board.setCell(row, col, EMPTY)
    return False


def findSolution(board):
    return fill(board, 0)
