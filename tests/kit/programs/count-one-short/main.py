# Lab: Sudoku
# Classes: Vec (my list), Matrix (2d), Logic, Program


class Vec:
    # my own list, room for 9
    def __init__(self):
        self.arr = [0] * 9
        self.length = 0

    def push_back(self, v):
        # add on the end
        self.arr[self.length] = v
        self.length += 1

    def get(self, i):
        return self.arr[i]

    def count(self, v):
        # how many times v is in the list
        total = 0
        i = 0
        while i < self.length - 1:
            if self.arr[i] == v:
                total += 1
            i += 1
        return total


class Matrix:
    # 2d array stored flat
    def __init__(self, w, h):
        self.w = w
        self.data = [0] * (w * h)

    def get(self, r, c):
        return self.data[r * self.w + c]

    def set(self, r, c, v):
        self.data[r * self.w + c] = v

    def region(self, r0, c0, rows, cols):
        # copies part of the matrix to a Vec
        out = Vec()
        for r in range(r0, r0 + rows):
            for c in range(c0, c0 + cols):
                out.push_back(self.get(r, c))
        return out


class Logic:
    # rules and search
    def __init__(self, m):
        self.m = m

    def most(self, r, c, v):
        # the most copies of v in the row, the col or the box
        a = self.m.region(r, 0, 1, 9).count(v)
        b = self.m.region(0, c, 9, 1).count(v)
        d = self.m.region(r - r % 3, c - c % 3, 3, 3).count(v)
        return max(a, b, d)

    def valid(self):
        # check the input
        for r in range(9):
            for c in range(9):
                v = self.m.get(r, c)
                if v > 9:
                    return False
                elif v > 0 and self.most(r, c, v) > 1:
                    return False
        return True

    def recurse(self):
        # backtracking
        pos = -1
        for i in range(81):
            if self.m.get(i // 9, i % 9) == 0:
                pos = i
                break
        if pos == -1:
            return True
        r = pos // 9
        c = pos % 9
        cand = Vec()
        for v in range(1, 10):
            if self.most(r, c, v) == 0:
                cand.push_back(v)
        k = 0
        while k < cand.length:
            self.m.set(r, c, cand.get(k))
            if self.recurse():
                return True
            self.m.set(r, c, 0)
            k += 1
        return False


class Program:
    # input/output
    def load(self, path):
        m = Matrix(9, 9)
        f = open(path)
        i = 0
        for tok in f.read().split():
            m.set(i // 9, i % 9, int(tok))
            i += 1
        f.close()
        return m

    def show(self, m):
        for r in range(9):
            for c in range(9):
                print(m.get(r, c), end=" ")
            print()

    def run(self):
        # main loop
        while True:
            m = self.load(input("File? "))
            logic = Logic(m)
            if not logic.valid():
                print("Invalid input")
                continue
            if logic.recurse():
                self.show(m)
            else:
                print("No solution exists")
            ans = input("Continue? ")
            if not (ans == "Y" or ans == "y" or ans == "yes"):
                break


p = Program()
p.run()
