from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def isOk(line):
    half = len(line) // 2
    if line.count(BLUE) > half or line.count(WHITE) > half:
        return False
    if "BBB" in line or "WWW" in line:
        return False
    return True


def allOk(board):
    for i in range(board.size):
        if not isOk(board.getRow(i)) or not isOk(board.getColumn(i)):
            return False
    return True


def firstBlank(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                return r, c
    return None


def findSolution(board: Board) -> bool:
    spot = firstBlank(board)
    if spot is None:
        return allOk(board)
    r, c = spot
    for color in (BLUE, WHITE):
        board.setCell(r, c, color)
        if isOk(board.getRow(r)) and isOk(board.getColumn(c)):
            if findSolution(board):
                return True
    board.setCell(r, c, EMPTY)
    return False
