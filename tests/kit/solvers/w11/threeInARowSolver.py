from threeInARowBoard import BLUE, EMPTY, WHITE, Board

MAX_PER_COLOR = 3


def line_passes(line):
    if line.count(BLUE) > MAX_PER_COLOR or line.count(WHITE) > MAX_PER_COLOR:
        return False
    windows = {line[i:i + 3] for i in range(len(line))}
    return windows.isdisjoint({"BBB", "WWW"})


def helper(board, row, col):
    if row == board.size:
        return all(line_passes(board.getRow(i)) and line_passes(board.getColumn(i)) for i in range(board.size))
    next_row, next_col = (row, col + 1) if col + 1 < board.size else (row + 1, 0)
    if board.isGiven(row, col):
        return helper(board, next_row, next_col)
    for color in (BLUE, WHITE):
        board.setCell(row, col, color)
        if line_passes(board.getRow(row)) and line_passes(board.getColumn(col)):
            if helper(board, next_row, next_col):
                return True
    board.setCell(row, col, EMPTY)
    return False


def findSolution(board):
    return helper(board, 0, 0)
