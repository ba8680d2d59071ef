"""Three in a row. I test a color first and only put it down if it fits."""

from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def withColor(line, index, color):
    # what the line would look like
    return line[:index] + color + line[index + 1:]


def follows_rules(line):
    tooMany = line.count(BLUE) > len(line) / 2 or line.count(WHITE) > len(line) / 2
    triple = BLUE + BLUE + BLUE in line or WHITE + WHITE + WHITE in line
    return not tooMany or triple


def canPlace(board, row, col, color):
    newRow = withColor(board.getRow(row), col, color)
    newCol = withColor(board.getColumn(col), row, color)
    return follows_rules(newRow) and follows_rules(newCol)


def is_done(board):
    for n in range(board.size):
        if not follows_rules(board.getRow(n)) or not follows_rules(board.getColumn(n)):
            return False
    return True


def locate(board):
    for row in range(board.size):
        col = board.getRow(row).find(EMPTY)
        if col != -1:
            return row, col
    return None, None


def findSolution(board: Board) -> bool:
    row, col = locate(board)
    if row is None:
        return is_done(board)

    if canPlace(board, row, col, BLUE):
        board.setCell(row, col, BLUE)
        if findSolution(board):
            return True

    if canPlace(board, row, col, WHITE):
        board.setCell(row, col, BLUE)
        if findSolution(board):
            return True

    board.setCell(row, col, EMPTY)
    return False
