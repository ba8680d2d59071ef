from threeInARowBoard import BLUE, EMPTY, WHITE, Board

COLORS = (BLUE, WHITE)


def violates(seq):
    windows = [seq[i:i + 3] for i in range(len(seq) - 2)]
    for color in COLORS:
        if color * 3 in windows or seq.count(color) > len(seq) // 2:
            return True
    return False


def solve(board, row, col):
    if col == board.size:
        return solve(board, row + 1, 0)
    if row == board.size:
        return not any(
            violates(board.getRow(i)) or violates(board.getColumn(i)) for i in range(board.size)
        )
    for color in COLORS:
        board.setCell(row, col, color)
        if not (violates(board.getRow(row)) or violates(board.getColumn(col))):
            if solve(board, row, col + 1):
                return True
    board.setCell(row, col, EMPTY)
    return False


def findSolution(board: Board) -> bool:
    return solve(board, 0, 0)
