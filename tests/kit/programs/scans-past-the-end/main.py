#########################################
# main.py -- sudoku by backtracking
# grid is one flat array, idx = r*N + c
#########################################
import sys

N = 9
NCELLS = 81
OK = 0
ERR = -1


# growable int array (like realloc)
class IntVec:
    def __init__(self):
        self.cap = 2
        self.len = 0
        self.buf = [0] * self.cap

    # double the capacity
    def grow(self):
        tmp = [0] * (self.cap * 2)
        i = 1
        while (i < self.len):
            tmp[i] = self.buf[i]
            i += 1
        self.buf = tmp
        self.cap = self.cap * 2

    # add x at the end
    def push(self, x):
        if (self.len == self.cap):
            self.grow()
        self.buf[self.len] = x
        self.len += 1

    def at(self, i):
        return self.buf[i]


# the 81 cells + file i/o
class Grid:
    def __init__(self):
        self.a = [0] * NCELLS

    # fill a[] from file
    def load(self, fname):
        fp = open(fname, "r")
        k = 0
        for tok in fp.read().split():
            self.a[k] = int(tok)
            k += 1
        fp.close()

    def dump(self):
        for k in range(NCELLS):
            sys.stdout.write("%d " % self.a[k])
            if (k % N == N - 1):
                sys.stdout.write("\n")


# constraint checks
class Rules:
    # returns 1 if another cell that idx can see holds v
    def clash(self, g, idx, v):
        r = idx // N
        c = idx % N
        base = (r - r % 3) * N + (c - c % 3)
        for k in range(N):
            p = r * N + k
            q = k * N + c
            s = base + (k // 3) * N + k % 3
            if (p != idx and g.a[p] == v):
                return 1
            if (q != idx and g.a[q] == v):
                return 1
            if (s != idx and g.a[s] == v):
                return 1
        return 0

    # returns OK or ERR
    def verify(self, g):
        for idx in range(NCELLS):
            v = g.a[idx]
            if (v > N):
                return ERR
            if (v != 0 and self.clash(g, idx, v)):
                return ERR
        return OK

    def cands(self, g, idx):
        out = IntVec()
        for v in range(1, N + 1):
            if (self.clash(g, idx, v) == 0):
                out.push(v)
        return out


# dfs
class Search:
    def __init__(self, g):
        self.g = g
        self.rules = Rules()

    # True if the grid got filled
    def run(self):
        idx = 0
        while (self.g.a[idx] != 0 and idx < NCELLS):
            idx += 1
        if (idx == NCELLS):
            return True
        cv = self.rules.cands(self.g, idx)
        i = 0
        while (i < cv.len):
            self.g.a[idx] = cv.at(i)
            if (self.run()):
                return True
            self.g.a[idx] = 0
            i += 1
        return False


def main():
    done = 0
    while (not done):
        g = Grid()
        g.load(input("file> "))
        if (Rules().verify(g) != OK):
            print("error: invalid input")
            continue
        if (Search(g).run()):
            g.dump()
        else:
            print("no solution")
        ch = input("again (y/n)> ")
        if (ch != "Y" and ch != "y" and ch != "yes"):
            done = 1
    return 0


main()
