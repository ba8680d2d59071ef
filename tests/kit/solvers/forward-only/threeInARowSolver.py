from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def won(board):
    for x in range(board.size):
        for line in (board.getRow(x), board.getColumn(x)):
            if line.count(BLUE) != line.count(WHITE):
                return False
            if "WWW" in line or "BBB" in line:
                return False
    return True


def pickColor(line):
    # use the one we need more of
    if line.count(BLUE) <= line.count(WHITE):
        return BLUE
    return WHITE


def findSolution(board: Board) -> bool:
    for x in range(board.size):
        line = board.getRow(x)
        if EMPTY in line:
            board.setCell(x, line.index(EMPTY), pickColor(line))
            return findSolution(board)
    return won(board)
