from myqueue import MyQueue


#the table of numbers
class table:
    def __init__(self, fname):
        f = open(fname)
        self.t = [[int(w) for w in f.readline().split()] for i in range(9)]
        f.close()

    #how many in the row
    def inrow(self, i, v):
        return self.t[i].count(v)

    #how many in the col
    def incol(self, j, v):
        k = 0
        for i in range(9):
            if self.t[i][j] == v:
                k += 1
        return k

    #how many in the square
    def insquare(self, i, j, v):
        k = 0
        for a in range(9):
            for b in range(9):
                if a // 3 == i // 3 and b // 3 == j // 3 and self.t[a][b] == v:
                    k += 1
        return k

    def out(self):
        for i in range(9):
            print(*self.t[i])


#tests the file
class tester:
    def bad(self, tb):
        for i in range(9):
            for j in range(9):
                v = tb.t[i][j]
                if v > 9:
                    return True
                if v > 0:
                    if tb.inrow(i, v) > 1 or tb.incol(j, v) > 1 or tb.insquare(i, j, v) > 1:
                        return True
        return False


#solves it
class solver:
    def __init__(self, tb):
        self.tb = tb

    #queue of possible numbers
    def possible(self, i, j):
        q = MyQueue()
        for v in range(1, 10):
            if self.tb.inrow(i, v) + self.tb.incol(j, v) + self.tb.insquare(i, j, v) == 0:
                q.enqueue(v)
        return q

    #goes one cell at a time
    def go(self, i, j):
        if j == 9:
            i = i + 1
            j = 0
        if i == 9:
            return True
        if self.tb.t[i][j] != 0:
            return self.go(i, j + 1)
        q = self.possible(i, j)
        while not q.empty():
            self.tb.t[i][j] = q.dequeue()
            if self.go(i, j + 1):
                return True
            self.tb.t[i][j] = 0
        return False


#starts over by calling itself
def run():
    tb = table(input("file name please "))
    if tester().bad(tb):
        print("its invalid")
        run()
        return
    if solver(tb).go(0, 0):
        tb.out()
    else:
        print("no solution found")
    x = input("continue Y/N ")
    if x in ("Y", "y", "yes"):
        run()


run()
