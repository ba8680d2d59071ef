from threeInARowBoard import BLUE, EMPTY, WHITE, Board

visited = set()


def rulesHold(line):
    limit = len(line) // 2
    return all(line.count(k) <= limit and k * 3 not in line for k in (BLUE, WHITE))


def findSolution(board):
    key = "".join(board.getRow(r) for r in range(board.size))
    if key in visited:
        return False
    visited.add(key)
    if EMPTY not in key:
        return all(rulesHold(board.getRow(i)) and rulesHold(board.getColumn(i)) for i in range(board.size))
    r, c = divmod(key.index(EMPTY), board.size)
    for color in (BLUE, WHITE):
        board.setCell(r, c, color)
        if rulesHold(board.getRow(r)) and rulesHold(board.getColumn(c)) and findSolution(board):
            return True
    board.setCell(r, c, EMPTY)
    return False
