#!/usr/bin/python3
from lib import Vec, Locks


class Conf:
    # puzzle file, parsed

    def __init__(self, path):
        with open(path) as fd:
            self.g = [[int(tok) for tok in ln.split()] for ln in fd if ln.strip()]

    def cat(self):
        # to stdout
        for ln in self.g:
            print("%d %d %d  %d %d %d  %d %d %d" % tuple(ln))


class Worker:
    # works through the open cells in order

    def __init__(self, conf):
        self.g = conf.g
        self.locks = Locks()
        self.todo = Vec()

    def preflight(self):
        # lock the givens, note the open cells; False on bad input
        for r in range(9):
            for c in range(9):
                v = self.g[r][c]
                if v == 0:
                    self.todo.add((r, c))
                elif v > 9 or self.locks.held(r, c, v):
                    return False
                else:
                    self.locks.flip(r, c, v, True)
        return True

    def step(self, k):
        # fill the kth open cell and all after it
        while 0 <= k < self.todo.n:
            r, c = self.todo.get(k)
            v = self.g[r][c]
            if v:
                self.locks.flip(r, c, v, False)
            v += 1
            while v <= 9 and self.locks.held(r, c, v):
                v += 1
            if v <= 9:
                self.g[r][c] = v
                self.locks.flip(r, c, v, True)
                k += 1
            else:
                self.g[r][c] = 0
                k -= 1
        return k >= 0


def main():
    # prompt loop
    while True:
        conf = Conf(input("path: "))
        w = Worker(conf)
        if not w.preflight():
            print("[FAIL] invalid input")
            continue
        if w.step(0):
            conf.cat()
        else:
            print("[FAIL] no solution")
        if input("continue? ") not in ("Y", "y", "yes"):
            return


if __name__ == "__main__":
    main()
