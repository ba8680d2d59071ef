# Lab - Sudoku
# classes: IntList, Matrix, Inspector, Filler, Driver

SIZE = 9


class IntList:
    # fixed capacity list of ints

    def __init__(self, capacity):
        self.arr = [0] * capacity
        self.n = 0

    # add at end
    def append(self, x):
        self.arr[self.n] = x
        self.n = self.n + 1

    # linear search
    def find(self, x):
        i = 0
        while i < self.n:
            if self.arr[i] == x:
                return i
            i = i + 1
        return -1

    # remove x if it is there and shift the rest left
    def remove(self, x):
        pos = self.find(x)
        if pos == -1:
            return
        while pos < self.n - 1:
            self.arr[pos] = self.arr[pos + 1]
            pos = pos + 1
        self.n = self.n - 1

    def at(self, i):
        return self.arr[i]


class Matrix:
    # the board

    def __init__(self):
        self.m = [[0] * SIZE for i in range(SIZE)]

    # fill from file
    def load(self, path):
        f = open(path)
        i = 0
        while i < SIZE:
            j = 0
            for tok in f.readline().split():
                self.m[i][j] = int(tok)
                j = j + 1
            i = i + 1
        f.close()

    def dump(self):
        for i in range(SIZE):
            line = ""
            for j in range(SIZE):
                line = line + " " + str(self.m[i][j])
            print(line)


class Inspector:
    # rule checking

    # digits that nothing else around i,j uses
    def remaining(self, mat, i, j):
        left = IntList(SIZE)
        for d in range(1, SIZE + 1):
            left.append(d)
        for k in range(SIZE):
            if k != j:
                left.remove(mat.m[i][k])
            if k != i:
                left.remove(mat.m[k][j])
        bi = i // 3 * 3
        bj = j // 3 * 3
        for p in range(bi, bi + 3):
            for q in range(bj, bj + 3):
                if p != i or q != j:
                    left.remove(mat.m[p][q])
        return left

    # every given has to be one of its own candidates
    def passes(self, mat):
        for i in range(SIZE):
            for j in range(SIZE):
                v = mat.m[i][j]
                if v != 0 and self.remaining(mat, i, j).find(v) == -1:
                    return False
        return True


class Filler:
    # backtracking

    def __init__(self):
        self.insp = Inspector()

    # returns True if solved
    def fill(self, mat):
        row = -1
        col = -1
        for i in range(SIZE):
            for j in range(SIZE):
                if mat.m[i][j] == 0:
                    row = i
                    col = j
        if row == -1:
            return True
        left = self.insp.remaining(mat, row, col)
        k = 0
        while k < left.n:
            mat.m[row][col] = left.at(k)
            solved = self.fill(mat)
            if solved:
                return True
            mat.m[row][col] = 0
            k = k + 1
        return False


class Driver:
    # runs the program

    def go(self):
        running = True
        while running:
            mat = Matrix()
            mat.load(input("Path: "))
            if not Inspector().passes(mat):
                print("Error: invalid board")
                continue
            if Filler().fill(mat):
                print("Solved:")
                mat.dump()
            else:
                print("no solution found")
            a = input("Continue (Y/N): ")
            running = a == "Y" or a == "y" or a == "yes"


d = Driver()
d.go()
