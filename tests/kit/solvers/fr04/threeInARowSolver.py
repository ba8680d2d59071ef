from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def legal(line):
    limit = len(line) // 2
    if line.count(BLUE) > limit or line.count(WHITE) > limit:
        return False
    return "BBB" not in line and "WWW" not in line


def can_place(board, r, c, colour):
    """Would the row and column be fine with this colour in the cell?"""
    row = board.getRow(r)
    col = board.getColumn(c)
    return legal(row[:c] + colour + row[c + 1:]) and legal(col[:r] + colour + col[r + 1:])


def findSolution(board: Board) -> bool:
    for r in range(board.size):
        c = board.getRow(r).find(EMPTY)
        if c != -1:
            for colour in [BLUE, WHITE]:
                if can_place(board, r, c, colour):
                    board.setCell(r, c, colour)
                    if findSolution(board):
                        return True
                    board.setCell(r, c, EMPTY)
            return False
    for i in range(board.size):
        if not legal(board.getRow(i)) or not legal(board.getColumn(i)):
            return False
    return True
