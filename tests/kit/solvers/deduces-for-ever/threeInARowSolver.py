from threeInARowBoard import BLUE, WHITE, EMPTY, Board


def other(color):
    return WHITE if color == BLUE else BLUE


def forced(line, i):
    for a, b in ((i - 2, i - 1), (i - 1, i + 1), (i + 1, i + 2)):
        if a >= 0 and b < len(line) and line[a] == line[b] != EMPTY:
            return other(line[a])
    return None


def findSolution(board):
    while EMPTY in str(board):
        for r in range(board.size):
            for c in range(board.size):
                if board.getCell(r, c) == EMPTY:
                    color = forced(board.getRow(r), c) or forced(board.getColumn(c), r)
                    if color:
                        board.setCell(r, c, color)
    return True
