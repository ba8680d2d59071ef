# Lab 7 - sudoku
# using strings because we cant use sets

class reader:
    # gets the file as a grid of strings
    def get(self):
        p = input("enter puzzle path: ")
        t = open(p).readlines()
        return [t[i].split() for i in range(9)]

    # shows it
    def put(self, g):
        for y in range(9):
            print(" ".join(g[y]))


class parts:
    # a row as one string
    def row(self, g, y):
        return "".join(g[y])

    # a column as one string
    def col(self, g, x):
        s = ""
        for y in range(9):
            s = s + g[y][x]
        return s

    # a box as one string
    def box(self, g, y, x):
        y0 = (y // 3) * 3
        x0 = (x // 3) * 3
        s = ""
        for i in range(3):
            for j in range(3):
                s = s + g[y0 + i][x0 + j]
        return s


class tester:
    # true if the puzzle is allowed
    def test(self, g):
        P = parts()
        for y in range(9):
            for x in range(9):
                n = g[y][x]
                if int(n) > 9:
                    return False
                if n != "0":
                    if P.row(g, y).count(n) > 1:
                        return False
                    if P.col(g, y).count(n) > 1:
                        return False
                    if P.box(g, y, x).count(n) > 1:
                        return False
        return True


class solver:
    # def solve(self, g):
    #     for y in range(9):
    #         for x in range(9):
    #             while g[y][x] == "0":
    #                 g[y][x] = str(random.randint(1, 9))

    # second try, recursive
    def solve2(self, g):
        P = parts()
        for y in range(9):
            for x in range(9):
                if g[y][x] == "0":
                    taken = P.row(g, y) + P.col(g, x) + P.box(g, y, x)
                    for n in "123456789":
                        if n not in taken:
                            g[y][x] = n
                            if self.solve2(g):
                                return True
                            g[y][x] = "0"
        return True


R = reader()
while 1:
    g = R.get()
    if not tester().test(g):
        print("invalid!!")
        continue
    if solver().solve2(g):
        R.put(g)
    else:
        print("no solution :(")
    c = input("continue Y/N ")
    if not (c == "Y" or c == "y"):
        break
