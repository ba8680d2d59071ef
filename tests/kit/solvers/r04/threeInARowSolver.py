from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def problem(text):
    if BLUE * 3 in text:
        return "three blues"
    if WHITE * 3 in text:
        return "three whites"
    if text.count(BLUE) * 2 > len(text):
        return "too many blues"
    if text.count(WHITE) * 2 > len(text):
        return "too many whites"
    return ""


def solveFrom(board, y, x):
    if x == board.size:
        return solveFrom(board, y + 1, 0)
    if y == board.size:
        return True
    if board.getCell(y, x) != EMPTY:
        return solveFrom(board, y, x + 1)
    for guess in [BLUE, WHITE]:
        board.setCell(y, x, guess)
        error = problem(board.getRow(y)) or problem(board.getColumn(x))
        if error:
            continue
        if solveFrom(board, y, x + 1):
            return True
    board.setCell(y, x, EMPTY)
    return False


def findSolution(board):
    for i in range(board.size):
        error = problem(board.getRow(i)) or problem(board.getColumn(i))
        if error:
            print("Bad puzzle:", error)
            return False
    return solveFrom(board, 0, 0)
