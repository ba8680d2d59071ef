from threeInARowBoard import BLUE, EMPTY, WHITE, Board

OTHER = {BLUE: WHITE, WHITE: BLUE}


def forced(line, i):
    padded = "--" + line + "--"
    i += 2
    for a, b in ((i - 2, i - 1), (i - 1, i + 1), (i + 1, i + 2)):
        if padded[a] == padded[b] != EMPTY:
            return OTHER[padded[a]]
    return None


def findSolution(board):
    progress = True
    while progress:
        progress = False
        for r in range(board.size):
            for c in range(board.size):
                if board.getCell(r, c) == EMPTY:
                    color = forced(board.getRow(r), c) or forced(board.getColumn(c), r)
                    if color:
                        board.setCell(r, c, color)
                        progress = True
    return EMPTY not in str(board)
