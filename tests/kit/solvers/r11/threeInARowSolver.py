from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def lineAlive(line):
    return all(c * 3 not in line and 2 * line.count(c) <= len(line) for c in (BLUE, WHITE))


def allowed(board, r, c):
    row, col = list(board.getRow(r)), list(board.getColumn(c))
    colors = []
    for color in (BLUE, WHITE):
        row[c] = col[r] = color
        if lineAlive("".join(row)) and lineAlive("".join(col)):
            colors.append(color)
    return colors


def empties(board):
    return [(r, c) for r in range(board.size) for c, x in enumerate(board.getRow(r)) if x == EMPTY]


def fillForced(board, trail):
    """Fill cells that have one choice. False if some cell has none."""
    changed = True
    while changed:
        changed = False
        for r, c in empties(board):
            colors = allowed(board, r, c)
            if not colors:
                return False
            if len(colors) == 1:
                board.setCell(r, c, colors[0])
                trail.append((r, c))
                changed = True
    return True


def findSolution(board):
    for i in range(board.size):
        if not (lineAlive(board.getRow(i)) and lineAlive(board.getColumn(i))):
            return False
    trail = []
    if fillForced(board, trail):
        left = empties(board)
        if not left:
            return True
        r, c = left[0]
        for color in allowed(board, r, c):
            board.setCell(r, c, color)
            if findSolution(board):
                return True
            board.setCell(r, c, EMPTY)
    while trail:
        r, c = trail.pop()
        board.setCell(r, c, EMPTY)
    return False
