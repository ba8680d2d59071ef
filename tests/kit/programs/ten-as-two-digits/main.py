class CharSet:
    '''a set made out of a string since we cant use set()'''

    def __init__(self, start=""):
        self.chars = start

    def has(self, n):
        '''is n in it'''
        return self.chars.find(str(n)) != -1

    def put(self, n):
        '''adds n'''
        if not self.has(n):
            self.chars = self.chars + str(n)

    def take_out(self, n):
        '''removes n'''
        self.chars = self.chars.replace(str(n), "")

    def numbers(self):
        return [int(ch) for ch in self.chars]


class Square:
    '''one square, it knows its 3 groups'''

    def __init__(self, value):
        self.value = value
        self.groups = [None, None, None]

    def possible(self):
        '''numbers that could go here'''
        left = CharSet("123456789")
        for g in self.groups:
            for sq in g.squares:
                left.take_out(sq.value)
        return left


class Group:
    '''a row or a column or a box'''

    def __init__(self, squares, kind):
        self.squares = squares
        for sq in squares:
            sq.groups[kind] = self

    def broken(self):
        '''true if it breaks the rules'''
        seen = CharSet()
        for sq in self.squares:
            if sq.value > 10:
                return True
            if sq.value > 0:
                if seen.has(sq.value):
                    return True
                seen.put(sq.value)
        return False


class Sudoku:
    '''the whole puzzle'''

    def __init__(self, name):
        with open(name) as file:
            self.sq = [[Square(int(w)) for w in file.readline().split()] for n in range(9)]
        self.rows = [Group(self.sq[y], 0) for y in range(9)]
        self.cols = [Group([self.sq[y][x] for y in range(9)], 1) for x in range(9)]
        self.boxes = [self.make_box(y, x) for y in (0, 3, 6) for x in (0, 3, 6)]

    def make_box(self, y, x):
        return Group([self.sq[y + a][x + b] for a in range(3) for b in range(3)], 2)

    def good(self):
        '''checks all 27 groups'''
        for n in range(9):
            if self.rows[n].broken() or self.cols[n].broken() or self.boxes[n].broken():
                return False
        return True

    def blank(self):
        '''first blank square'''
        for y in range(9):
            for x in range(9):
                if self.sq[y][x].value == 0:
                    return self.sq[y][x]
        return None

    def show(self):
        for line in self.sq:
            for s in line:
                print(s.value, end=" ")
            print()


class Player:
    '''solves it'''

    def fill(self, game):
        '''recursive part'''
        s = game.blank()
        if s == None:
            return True
        for n in s.possible().numbers():
            s.value = n
            if self.fill(game) == True:
                return True
            s.value = 0
        print("no solution")
        return False


go = "y"
while go in ("Y", "y", "yes"):
    game = Sudoku(input("what file? "))
    if not game.good():
        print("invalid data")
        continue
    if Player().fill(game):
        game.show()
    else:
        print("no solution")
    go = input("keep going? ")
