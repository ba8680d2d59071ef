from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def isViable(line):
    half = len(line) // 2
    return not (line.count(BLUE) > half or line.count(WHITE) > half or "BBB" in line or "WWW" in line)


def isSolution(board):
    for getter in (board.getRow, board.getColumn):
        seen = []
        for i in range(board.size):
            line = getter(i)
            if not isViable(line):
                return False
            if line in seen:
                return False
            seen.append(line)
    return True


def findSolution(board):
    try:
        r, c = next((r, c) for r in range(board.size) for c in range(board.size) if board.getCell(r, c) == EMPTY)
    except StopIteration:
        return isSolution(board)
    for color in (BLUE, WHITE):
        board.setCell(r, c, color)
        if isViable(board.getRow(r)) and isViable(board.getColumn(c)) and findSolution(board):
            return True
    board.setCell(r, c, EMPTY)
    return False
