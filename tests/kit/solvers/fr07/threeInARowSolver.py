from threeInARowBoard import BLUE, EMPTY, WHITE, Board

NEXT = {EMPTY: BLUE, BLUE: WHITE, WHITE: EMPTY}


def fine(s):
    for a, b, c in zip(s, s[1:], s[2:]):
        if a == b == c != EMPTY:
            return False
    return abs(s.count(BLUE) - s.count(WHITE)) <= s.count(EMPTY)


def findSolution(board: Board) -> bool:
    """Backtracking with a pointer that walks forward and back over the holes."""
    holes = []
    for i in range(board.size):
        if not (fine(board.getRow(i)) and fine(board.getColumn(i))):
            return False
        holes += [(i, j) for j in range(board.size) if not board.isGiven(i, j)]
    p = 0
    while 0 <= p < len(holes):
        i, j = holes[p]
        value = NEXT[board.getCell(i, j)]
        board.setCell(i, j, value)
        if value == EMPTY:
            p -= 1
        elif fine(board.getRow(i)) and fine(board.getColumn(j)):
            p += 1
    return p == len(holes)
