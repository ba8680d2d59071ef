class Bag:
    """Up to 9 things in an array"""

    def __init__(self):
        self.things = [None] * 9
        self.n = 0

    def put(self, thing):
        """add to the bag"""
        self.things[self.n] = thing
        self.n = self.n + 1

    def find(self, thing):
        """where it is, or -1"""
        for i in range(len(self.things)):
            if self.things[i] == thing:
                return i
        return -1

    def take_out(self, thing):
        """remove it if its there and close the gap"""
        pos = self.find(thing)
        if pos == -1:
            return
        for i in range(pos, self.n - 1):
            self.things[i] = self.things[i + 1]
        self.n = self.n - 1

    def at(self, i):
        return self.things[i]

    def size(self):
        return self.n
