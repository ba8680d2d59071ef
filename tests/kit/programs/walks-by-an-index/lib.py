class Vec:
    # growable array

    def __init__(self):
        self.buf = [None] * 8
        self.n = 0

    def add(self, x):
        # realloc when full
        if self.n == len(self.buf):
            old = self.buf
            self.buf = [None] * (2 * self.n)
            for i in range(self.n):
                self.buf[i] = old[i]
        self.buf[self.n] = x
        self.n += 1

    def get(self, i):
        return self.buf[i]


class Locks:
    # which digit is in use in which row/col/box

    def __init__(self):
        self.row = [[False] * 10 for _ in range(9)]
        self.col = [[False] * 10 for _ in range(9)]
        self.box = [[False] * 10 for _ in range(9)]

    def held(self, r, c, v):
        # any of the three
        return self.row[r][v] or self.col[c][v] or self.box[r // 3 * 3 + c // 3][v]

    def flip(self, r, c, v, on):
        # take or release all three
        self.row[r][v] = on
        self.col[c][v] = on
        self.box[r // 3 * 3 + c // 3][v] = on
