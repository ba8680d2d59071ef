# helper classes for the sudoku

class Link:
    def __init__(self, val, rest):
        self.val = val
        self.rest = rest

# a bag of things, newest first
class Bag:
    def __init__(self):
        self.first = None

    # put in
    def put(self, val):
        self.first = Link(val, self.first)

    # is it in
    def has(self, val):
        p = self.first
        while p != None:
            if p.val == val:
                return True
            p = p.rest
        return False

# the table of numbers (kept as text)
class Table:
    def __init__(self, fname):
        lines = open(fname).read().strip().split("\n")
        self.t = [ln.split() for ln in lines]

    # everything the cell can see
    def around(self, row, col):
        bag = Bag()
        # TODO
        return bag

    def dump(self):
        for ln in self.t:
            print(" ".join(ln))
