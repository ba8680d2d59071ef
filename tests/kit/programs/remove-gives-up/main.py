class Bag:
    # digits that are left, starts full
    def __init__(self):
        self.items = [1, 2, 3, 4, 5, 6, 7, 8, 9]
        self.size = 9
    def remove(self, x):
        # the last one fills the hole
        for i in range(self.size):
            if self.items[i] == x:
                self.items[i] = self.items[self.size - 1]
                self.size -= 1
                return True
            return False
        return False
    def get(self, i):
        return self.items[i]

class Cell:
    # a square
    def __init__(self, i, val):
        self.val = val
        self.groups = (i // 9, 9 + i % 9, 18 + i // 27 * 3 + i % 9 // 3)

class Table:
    # all the squares
    def __init__(self, text):
        self.sq = [None] * 81
        for i, w in enumerate(text.split()):
            self.sq[i] = Cell(i, int(w))
    def legal(self):
        # each value can leave a bag only once
        for g in range(9):
            bag = Bag()
            for s in self.sq:
                if g in s.groups and s.val and not bag.remove(s.val):
                    return False
        return True
    def options(self, cell):
        bag = Bag()
        for s in self.sq:
            if any(g in s.groups for g in cell.groups):
                bag.remove(s.val)
        return bag

class Player:
    # does the search
    def fill(self, t):
        cell = next((s for s in t.sq if s.val == 0), None)
        if cell is None:
            return True
        bag = t.options(cell)
        for i in range(bag.size):
            cell.val = bag.get(i)
            if self.fill(t):
                return True
        # nothing worked
        return False

while 1:
    t = Table(open(input("path> ")).read())
    if not t.legal():
        print("invalid")
        continue
    if Player().fill(t):
        for i in range(81):
            print(t.sq[i].val, end="\n" if i % 9 == 8 else " ")
    else:
        print("no solution")
    if input("continue> ").lower() not in ("y", "yes"):
        break
