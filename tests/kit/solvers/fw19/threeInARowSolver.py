from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def opposite(color):
    if color == BLUE:
        return WHITE
    return BLUE


def forced(line, i):
    for color in [BLUE, WHITE]:
        test = line[:i] + color + line[i + 1:]
        if color * 3 in test or test.count(color) > len(line) / 2:
            return opposite(color)
    return EMPTY


def done(board):
    for i in range(board.size):
        for line in [board.getRow(i), board.getColumn(i)]:
            if EMPTY in line or "BBB" in line or "WWW" in line:
                return False
            if line.count(BLUE) != line.count(WHITE):
                return False
    return True


def findSolution(board: Board) -> bool:
    changed = True
    while changed:
        changed = False
        for r in range(board.size):
            for c in range(board.size):
                if board.getCell(r, c) == EMPTY:
                    color = forced(board.getRow(r), c)
                    if color == EMPTY:
                        color = forced(board.getColumn(c), r)
                    if color != EMPTY:
                        board.setCell(r, c, color)
                        changed = True
    return done(board)
