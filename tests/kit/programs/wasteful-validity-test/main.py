# sudoku lab, second try

SIZE = 9


class IntList:
    # list of ints, the array is swapped for a new one each time
    def __init__(self):
        self.arr = [0] * 0

    def append(self, x):
        # copy everything over then add x
        new = [0] * (len(self.arr) + 1)
        for i in range(len(self.arr)):
            new[i] = self.arr[i]
        new[len(self.arr)] = x
        self.arr = new

    def count(self, x):
        # how many of x
        c = 0
        for i in range(len(self.arr)):
            if self.arr[i] == x:
                c = c + 1
        return c

    def at(self, i):
        return self.arr[i]

    def length(self):
        return len(self.arr)


class Board:
    # the sudoku
    def __init__(self):
        self.b = [[0] * SIZE for i in range(SIZE)]

    def read(self, fname):
        # fill b from the file
        f = open(fname)
        data = f.read().split()
        f.close()
        for i in range(SIZE):
            for j in range(SIZE):
                self.b[i][j] = int(data[i * SIZE + j])

    def around(self, i, j):
        # row then column then box, 27 numbers
        nums = IntList()
        for k in range(SIZE):
            nums.append(self.b[i][k])
        for k in range(SIZE):
            nums.append(self.b[k][j])
        for k in range(SIZE):
            nums.append(self.b[i // 3 * 3 + k // 3][j // 3 * 3 + k % 3])
        return nums

    def valid(self):
        # a given sees itself 3 times
        for i in range(SIZE):
            for j in range(SIZE):
                if self.b[i][j] > 9:
                    return False
                if self.b[i][j] > 0 and self.around(i, j).count(self.b[i][j]) > 3:
                    return False
        return True

    def write(self):
        for i in range(SIZE):
            print(*self.b[i])


class AI:
    # solves the board
    def __init__(self, board):
        self.board = board

    def full(self):
        # no zeros left?
        for i in range(SIZE):
            for j in range(SIZE):
                if self.board.b[i][j] == 0:
                    return False
        return True

    def blank(self):
        for i in range(SIZE):
            for j in range(SIZE):
                if self.board.b[i][j] == 0:
                    return i, j

    def backtrack(self):
        # steps 1 to 4 from the lab
        if self.full():
            return True
        i, j = self.blank()
        near = self.board.around(i, j)
        cand = IntList()
        for d in range(1, SIZE):
            if near.count(d) == 0:
                cand.append(d)
        for k in range(cand.length()):
            # print("trying", cand.at(k), "at", i, j)
            self.board.b[i][j] = cand.at(k)
            if self.backtrack():
                return True
            self.board.b[i][j] = 0
        return False


class Menu:
    # the questions
    def loop(self):
        stop = False
        while stop == False:
            board = Board()
            board.read(input("Which puzzle? "))
            if board.valid():
                ai = AI(board)
                if ai.backtrack():
                    board.write()
                else:
                    print("no solution, sorry")
                a = input("More? ")
                if not (a == "Y" or a == "y" or a == "yes"):
                    stop = True
            else
                print("invalid, sorry")


m = Menu()
m.loop()
