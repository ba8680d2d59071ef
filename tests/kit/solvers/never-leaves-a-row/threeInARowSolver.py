from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def good(s):
    if "BBB" in s or "WWW" in s:
        return False
    return s.count("B") <= len(s) / 2 and s.count("W") <= len(s) / 2


def solveRow(board, r):
    c = board.getRow(r).find(EMPTY)
    if c < 0:
        return good(board.getRow(r))
    for color in "BW":
        board.setCell(r, c, color)
        if good(board.getRow(r)) and good(board.getColumn(c)) and solveRow(board, r):
            return True
    board.setCell(r, c, EMPTY)
    return False


def findSolution(board: Board) -> bool:
    # one row at a time, top to bottom
    for r in range(board.size):
        if not solveRow(board, r):
            return False
    return True
