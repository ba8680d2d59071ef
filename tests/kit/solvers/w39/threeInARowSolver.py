from colorprint import cprint
from threeInARowBoard import BLUE, EMPTY, WHITE, Board

bad = lambda s: any(k * 3 in s or s.count(k) > len(s) // 2 for k in "BW")
lines = lambda b: [f(i) for f in (b.getRow, b.getColumn) for i in range(b.size)]
flat = lambda b: "".join(map(b.getRow, range(b.size)))


def findSolution(b):
    p = flat(b).find(EMPTY)
    if p < 0:
        return not any(map(bad, lines(b)))
    i, j = p // b.size, p % b.size

    def attempt(k):
        b.setCell(i, j, k)
        return not bad(b.getRow(i)) and not bad(b.getColumn(j)) and findSolution(b)

    if any(attempt(k) for k in "BW"):
        return True
    b.setCell(i, j, EMPTY)
    return False
