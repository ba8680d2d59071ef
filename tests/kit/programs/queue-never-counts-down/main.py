from myqueue import MyQueue


class FileIO:
    # reading and printing

    def get(self, p):
        # gives back a 2d array
        f = open(p)
        g = [[int(t) for t in f.readline().split()] for i in range(9)]
        f.close()
        return g

    def put(self, g):
        for i in range(9):
            s = ""
            for j in range(9):
                s = s + str(g[i][j]) + " "
            print(s)


class Rules:
    # the sudoku rules

    def rowcount(self, g, i, v):
        # times v is in row i
        return g[i].count(v)

    def colcount(self, g, j, v):
        # times v is in col j
        t = 0
        for i in range(9):
            if g[i][j] == v:
                t += 1
        return t

    def boxcount(self, g, i, j, v):
        # times v is in the box around i,j
        t = 0
        a = i // 3 * 3
        b = j // 3 * 3
        for x in range(a, a + 3):
            for y in range(b, b + 3):
                if g[x][y] == v:
                    t += 1
        return t

    def ok(self, g):
        # is the file ok
        for i in range(9):
            for j in range(9):
                v = g[i][j]
                if v > 9:
                    return False
                if v > 0:
                    if self.rowcount(g, i, v) > 1 or self.colcount(g, j, v) > 1 or self.boxcount(g, i, j, v) > 1:
                        return False
        return True

    def cands(self, g, i, j):
        # queue of what fits
        q = MyQueue()
        for v in range(1, 10):
            if self.rowcount(g, i, v) == 0 and self.colcount(g, j, v) == 0 and self.boxcount(g, i, j, v) == 0:
                q.enqueue(v)
        return q


class DFS:
    # the search

    def __init__(self, rules):
        self.rules = rules

    def go(self, g):
        # find a zero then try stuff
        k = 0
        while k < 81 and g[k // 9][k % 9] != 0:
            k += 1
        if k == 81:
            return True
        i = k // 9
        j = k % 9
        q = self.rules.cands(g, i, j)
        while len(q) > 0:
            g[i][j] = q.dequeue()
            if self.go(g):
                return True
            g[i][j] = 0
        return False


io = FileIO()
rules = Rules()
while True:
    g = io.get(input("file: "))
    if not rules.ok(g):
        print("invalid")
    if DFS(rules).go(g):
        io.put(g)
    else:
        print("no solution")
    a = input("continue? ")
    if a != "Y" and a != "y" and a != "yes":
        break
