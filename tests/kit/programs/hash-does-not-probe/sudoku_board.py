from myset import MySet


# the board
class SudokuBoard:
    def __init__(self, filename):
        with open(filename) as infile:
            lines = infile.readlines()
        self.data = [[int(v) for v in lines[i].split()] for i in range(9)]

    def get(self, r, c):
        return self.data[r][c]

    def put(self, r, c, v):
        self.data[r][c] = v

    # set of values that block (r, c)
    def blocked(self, r, c):
        s = MySet()
        for i in range(9):
            s.put(self.get(r, i))
            s.put(self.get(i, c))
            s.put(self.get(r // 3 * 3 + i // 3, c // 3 * 3 + i % 3))
        return s

    # output
    def dump(self):
        for r in range(9):
            print("Row " + "ABCDEFGHI"[r] + ":", *self.data[r])


# input validation
class Inspector:
    def __init__(self, board):
        self.board = board

    # put() tells us about duplicates
    def inspect(self):
        for a in range(9):
            rowset = MySet()
            colset = MySet()
            boxset = MySet()
            for b in range(9):
                x = self.board.get(a, b)
                y = self.board.get(b, a)
                z = self.board.get(a // 3 * 3 + b // 3, a % 3 * 3 + b % 3)
                if x > 9:
                    return False
                if x != 0 and not rowset.put(x):
                    return False
                if y != 0 and not colset.put(y):
                    return False
                if z != 0 and not boxset.put(z):
                    return False
        return True
