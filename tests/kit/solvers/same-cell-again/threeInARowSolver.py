from threeInARowBoard import BLUE, WHITE, EMPTY, Board


def acceptable(board, row, col):
    ok = True
    for line in [board.getRow(row), board.getColumn(col)]:
        for color in [BLUE, WHITE]:
            if line.count(color) > board.size // 2:
                ok = False
            if color * 3 in line:
                ok = False
    return ok


def solveFrom(board, row, col):
    if col == board.size:
        return solveFrom(board, row + 1, 0)
    if row == board.size:
        return all(acceptable(board, i, i) for i in range(board.size))
    if board.isGiven(row, col):
        return solveFrom(board, row, col + 1)
    for color in [BLUE, WHITE]:
        board.setCell(row, col, color)
        if acceptable(board, row, col) and solveFrom(board, row, col):
            return True
    board.setCell(row, col, EMPTY)
    return False


def findSolution(board):
    return solveFrom(board, 0, 0)
