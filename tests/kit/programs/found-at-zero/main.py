import copy

class CharSet:
    """set kept in a string"""
    def __init__(self):
        self.s = ""
    def put(self, ch):
        self.s += ch
    def lacks(self, ch):
        """true if not there"""
        return self.s.find(ch) <= 0

class Page:
    """cells are strings"""
    def __init__(self, fn):
        self.m = [["0"] * 9 for a in range(9)]
        for a, ln in enumerate(open(fn)):
            for b, w in enumerate(ln.split()):
                self.m[a][b] = w
    def around(self, a, b):
        """neighbours"""
        cs = CharSet()
        for k in range(9):
            for p, q in ((a, k), (k, b), (a // 3 * 3 + k // 3, b // 3 * 3 + k % 3)):
                if p != a or q != b:
                    cs.put(self.m[p][q])
        return cs
    def blank(self):
        for a in range(9):
            for b in range(9):
                if self.m[a][b] == "0":
                    return a, b

class Robot:
    """checks and solves"""
    def broken(self, pg):
        for a in range(9):
            for b in range(9):
                w = pg.m[a][b]
                if int(w) > 9 or w != "0" and not pg.around(a, b).lacks(w):
                    return True
    def think(self, pg):
        """prints the answer when found"""
        if pg.blank() is None:
            for ln in pg.m:
                print(*ln)
            return True
        a, b = pg.blank()
        for ch in "123456789":
            if pg.around(a, b).lacks(ch):
                nxt = copy.deepcopy(pg)
                nxt.m[a][b] = ch
                if self.think(nxt):
                    return True
        return False
go = "y"
while go.lower() in ("y", "yes"):
    pg = Page(input("Sudoku file: "))
    if Robot().broken(pg):
        print("Sorry, invalid")
    else:
        if not Robot().think(pg):
            print("Sorry, no solution")
        go = input("Another? ")
