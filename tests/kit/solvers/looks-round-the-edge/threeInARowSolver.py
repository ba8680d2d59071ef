from threeInARowBoard import BLUE, EMPTY, WHITE, Board


def findSolution(board: Board) -> bool:
    n = board.size

    def makesThree(line, p):
        # p could be the left one, the middle one or the right one
        me = line[p]
        if p >= 2 and line[p-1] == me and line[p-2] == me:
            return True
        if p < n-1 and line[p-1] == me and line[p+1] == me:
            return True
        if p < n-2 and line[p+1] == me and line[p+2] == me:
            return True
        return False

    def safe(r, c):
        color = board.getCell(r, c)
        row = board.getRow(r)
        col = board.getColumn(c)
        if row.count(color) > n // 2 or col.count(color) > n // 2:
            return False
        return not makesThree(row, c) and not makesThree(col, r)

    # make sure the starting cells are ok
    for r in range(n):
        for c in range(n):
            if board.isGiven(r, c) and not safe(r, c):
                return False

    def go(index):
        if index == n * n:
            return True
        r = index // n
        c = index % n
        if board.getCell(r, c) != EMPTY:
            return go(index + 1)
        for color in BLUE, WHITE:
            board.setCell(r, c, color)
            if safe(r, c) and go(index + 1):
                return True
        board.setCell(r, c, EMPTY)
        return False

    return go(0)
