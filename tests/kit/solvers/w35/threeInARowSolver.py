from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def good(line):
    tally = {BLUE: 0, WHITE: 0, EMPTY: 0}
    for i, x in enumerate(line):
        tally[x] += 1
        if i >= 2 and x != EMPTY and line[i - 1] == x and line[i - 2] == x:
            return False
    return abs(tally[BLUE] - tally[WHITE]) <= tally[EMPTY]


def options(board, r, c):
    result = []
    for color in (BLUE, WHITE):
        board.setCell(r, c, color)
        if good(board.getRow(r)) and good(board.getColumn(c)):
            result.append(color)
        board.setCell(r, c, EMPTY)
    return result


def findSolution(board):
    size = board.size
    blanks = [(r, c) for r in range(size) for c in range(size) if board.getCell(r, c) == EMPTY]
    if len(blanks) == 0:
        return all([good(board.getRow(k)) for k in range(size)])
    r, c = blanks[0]
    for color in options(board, r, c):
        board.setCell(r, c, color)
        if findSolution(board):
            return True
    return False
