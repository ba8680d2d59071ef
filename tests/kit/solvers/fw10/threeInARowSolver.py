from threeInARowBoard import BLUE, EMPTY, WHITE, Board

bad = lambda s: "BBB" in s or "WWW" in s or max(s.count(BLUE), s.count(WHITE)) * 2 > len(s)


def next_index(bd):
    for k in range(bd.size * bd.size):
        if bd.getCell(k // bd.size, k % bd.size) == EMPTY:
            return k
    return None


def findSolution(bd):
    k = next_index(bd)
    if not k:
        return not any(bad(bd.getRow(i)) or bad(bd.getColumn(i)) for i in range(bd.size))
    r, c = divmod(k, bd.size)
    for v in BLUE, WHITE:
        bd.setCell(r, c, v)
        if not bad(bd.getRow(r)) and not bad(bd.getColumn(c)) and findSolution(bd):
            return True
    bd.setCell(r, c, EMPTY)
    return False
