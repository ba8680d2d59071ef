class MySet:
    """we cant use set() so this is a set made out of an array"""

    def __init__(self):
        self.items = [None] * 9
        self.count = 0

    def __contains__(self, val):
        # makes the in keyword work
        for i in range(self.count):
            if self.items[i] == val:
                return True
        return False

    def add(self, val):
        # O(n)
        if val in self:
            return
        self.items[self.count] = val
        self.count += 1

    def remove(self, val):
        # O(n), the last one moves into the hole
        for i in range(self.count):
            if self.items[i] == val:
                self.items[i] = self.items[self.count - 1]
                self.count -= 1
                return
