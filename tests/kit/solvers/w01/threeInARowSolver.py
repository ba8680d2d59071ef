from threeInARowBoard import BLUE, EMPTY, WHITE, Board

def fits(board, r, c):
    both = board.getRow(r) + " " + board.getColumn(c)
    if "BBB" in both or "WWW" in both:
        return False
    for part in both.split():
        if part.count(BLUE) > board.size // 2 or part.count(WHITE) > board.size // 2:
            return False
    return True

def findSolution(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                for color in [BLUE, WHITE]:
                    board.setCell(r, c, color)
                    if fits(board, r, c):
                        return findSolution(board)
                board.setCell(r, c, EMPTY)
                return False
    return all(fits(board, i, i) for i in range(board.size))
