# everything is kept as text because strings are allowed
DIGITS = "123456789"


class Sheet:
    """the puzzle"""

    def __init__(self, path):
        f = open(path)
        self.t = [f.readline().split() for i in range(9)]
        f.close()

    def row(self, r):
        return "".join(self.t[r])

    def col(self, c):
        """column as a string"""
        s = ""
        for r in range(9):
            s += self.t[r][c]
        return s

    def box(self, r, c):
        """box as a string"""
        s = ""
        top = int(r / 3) * 3
        left = int(c / 3) * 3
        for i in range(3):
            for j in range(3):
                s += self.t[top + i][left + j]
        return s


class Judge:
    """looks at the file first"""

    def twice(self, s):
        for d in DIGITS:
            if s.count(d) > 1:
                return True
        return False

    def fine(self, sh):
        """True if ok"""
        for r in range(9):
            for c in range(9):
                if sh.t[r][c] > "9":
                    return False
                if self.twice(sh.row(r)) or self.twice(sh.col(c)) or self.twice(sh.box(r, c)):
                    return False
        return True


class Filler:
    """fills it in"""

    def options(self, sh, r, c):
        left = DIGITS
        for ch in sh.row(r) + sh.col(c) + sh.box(r, c):
            left = left.replace(ch, "")
        return left

    def fill(self, sh):
        """recursion"""
        for r in range(9):
            c = sh.row(r).find("0")
            if c >= 0:
                for d in self.options(sh, r, c):
                    sh.t[r][c] = d
                    if self.fill(sh):
                        return True
                    sh.t[r][c] = "0"
                return False
        return True


running = True
while running:
    name = input("Which file? ")
    sheet = Sheet(name)
    if not Judge().fine(sheet):
        print("Sorry, invalid")
        continue
    worked = Filler().fill(sheet)
    if worked:
        for r in range(9):
            print(" ".join(sheet.t[r]))
    else:
        print("Sorry, no solution")
    reply = input("More? ")
    running = reply in ("Y", "y", "yes")
