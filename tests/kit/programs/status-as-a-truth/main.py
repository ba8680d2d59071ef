# sudoku solver
# functions return a status code, results come back through Ref arguments

N = 9
CELLS = 81

OK = 0
ERR_RANGE = 1
ERR_DUP = 2
ERR_STUCK = 3
ERR_FULL = 4


class Ref:
    # stands in for int *
    def __init__(self):
        self.val = 0


class Board:
    # flat array, row major
    def __init__(self):
        self.a = [0] * CELLS

    def at(self, r, c):
        return self.a[r * N + c]

    def put(self, r, c, v):
        self.a[r * N + c] = v

    def first_open(self, out_r, out_c):
        # position of the first 0 goes in out_r, out_c
        i = 0
        while i < CELLS:
            if self.a[i] == 0:
                out_r.val = i // N
                out_c.val = i % N
                return OK
            i += 1
        return ERR_FULL


class BoardIO:
    # file and screen
    def load(self, path, b):
        # fills b from the file
        fp = open(path, "r")
        tok = fp.read().split()
        fp.close()
        for i in range(CELLS):
            b.a[i] = int(tok[i])
        return OK

    def dump(self, b):
        # print the board
        for r in range(N):
            for c in range(N):
                print("%d " % b.at(r, c), end="")
            print()


class Checker:
    # the rules of the game
    def count(self, b, r, c, v):
        # how often v is seen from (r, c), not counting (r, c)
        n = 0
        for k in range(N):
            if k != c and b.at(r, k) == v:
                n += 1
            if k != r and b.at(k, c) == v:
                n += 1
        r0 = r - r % 3
        c0 = c - c % 3
        for i in range(r0, r0 + 3):
            for j in range(c0, c0 + 3):
                if (i != r or j != c) and b.at(i, j) == v:
                    n += 1
        return n

    def verify(self, b):
        # status of the givens
        for r in range(N):
            for c in range(N):
                v = b.at(r, c)
                if v > N:
                    return ERR_RANGE
                if v != 0 and self.count(b, r, c, v) > 0:
                    return ERR_DUP
        return OK


class Search:
    # depth first search
    def __init__(self, chk):
        self.chk = chk

    def run(self, b):
        # OK if solved, ERR_STUCK if not
        r = Ref()
        c = Ref()
        if b.first_open(r, c) == ERR_FULL:
            return OK
        v = 1
        while v <= N:
            if self.chk.count(b, r.val, c.val, v) == 0:
                b.put(r.val, c.val, v)
                rc = self.run(b)
                if rc:
                    return OK
                b.put(r.val, c.val, 0)
            v += 1
        return ERR_STUCK


def main():
    # prompt loop
    io = BoardIO()
    chk = Checker()
    while 1:
        b = Board()
        io.load(input("file: "), b)
        rc = chk.verify(b)
        if rc != OK:
            print("error: invalid puzzle")
            continue
        rc = Search(chk).run(b)
        if rc == OK:
            io.dump(b)
        else:
            print("no solution")
        ans = input("again? ")
        if ans != "Y" and ans != "y" and ans != "yes":
            break
    return 0


if __name__ == "__main__":
    main()
