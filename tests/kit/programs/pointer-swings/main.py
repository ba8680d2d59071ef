"""Recursion kept hitting the limit so I did the backtracking with a pointer."""


class Sheet:
    """Values, and which of them are locked."""

    def __init__(self, path):
        self.val = [int(x) for x in open(path).read().split()]
        self.locked = [x != 0 for x in self.val]

    def out(self):
        for r in range(9):
            print(*self.val[9 * r:9 * r + 9])


class Test:
    """Checks."""

    def cell(self, s, p):
        """True if cell p clashes with nothing."""
        r, c = p // 9, p % 9
        for i in range(9):
            for q in (r * 9 + i, i * 9 + c, (r // 3 * 3 + i // 3) * 9 + c // 3 * 3 + i % 3):
                if q != p and s.val[q] == s.val[p]:
                    return False
        return True

    def sheet(self, s):
        for p in range(81):
            if s.locked[p] and (s.val[p] > 9 or not self.cell(s, p)):
                return False
        return True


class Cursor:
    """Moves forward, or back when stuck."""

    def solve(self, s):
        p = 0
        while 0 <= p < 81:
            if s.locked[p]:
                p += 1
                continue
            s.val[p] += 1
            if s.val[p] > 9:
                s.val[p] = 0
                p -= 1
            elif Test().cell(s, p):
                p += 1
        return p == 81


while True:
    s = Sheet(input("Puzzle: "))
    if not Test().sheet(s):
        print("invalid")
        continue
    if Cursor().solve(s):
        s.out()
    else:
        print("no solution")
    if input("Continue? ") not in ("Y", "y", "yes"):
        break
