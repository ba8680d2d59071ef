from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def broken(s):
    return any(c * 3 in s or 2 * s.count(c) > len(s) for c in (BLUE, WHITE))


def findSolution(board: Board) -> bool:
    n = board.size
    if any(broken(board.getRow(i)) or broken(board.getColumn(i)) for i in range(n)):
        return False

    def go(k):
        if k == n * n:
            return True
        r, c = divmod(k, n)
        if board.isGiven(r, c):
            return go(k + 1)
        for color in (WHITE, BLUE):
            board.setCell(r, c, color)
            if broken(board.getRow(r)) or broken(board.getColumn(c)):
                continue
            if go(k + 1):
                return True
        board.setCell(r, c, EMPTY)
        return False

    return go(0)
