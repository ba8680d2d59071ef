"""Three in a row. Blue is 0 and white is 1, so each number is one way to fill the board."""
from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def correct(board):
    n = board.size
    lines = [board.getRow(i) for i in range(n)] + [board.getColumn(i) for i in range(n)]
    for l in lines:
        if l.count(BLUE) != l.count(WHITE) or "BBB" in l or "WWW" in l:
            return False
    return True


def findSolution(board):
    holes = []
    for i in range(board.size):
        for j in range(board.size):
            if board.getCell(i, j) == EMPTY:
                holes.append([i, j])

    for number in range(2 ** len(holes)):
        bits = bin(number)[2:].zfill(len(holes))
        for k in range(len(holes)):
            board.setCell(holes[k][0], holes[k][1], BLUE if bits[k] == "0" else WHITE)
        if correct(board):
            return True
        # backtrack
        for h in holes:
            board.setCell(h[0], h[1], EMPTY)
    return False
