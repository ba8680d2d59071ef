# hash set with linear probing (from the textbook chapter)

EMPTY = -1


class MySet:
    # 11 slots is enough because there are never more than 10 different numbers
    def __init__(self):
        self.slots = [EMPTY] * 11
        self.size = 0

    # slot that has key, or the free one where it would go
    def probe(self, key):
        h = (key * key) % 11
        while self.slots[h] != EMPTY and self.slots[h] != key:
            h = (h + 1) % 11
        return h

    # returns False if it was already in
    def put(self, key):
        h = self.probe(key)
        if self.slots[h] == key:
            return False
        self.slots[h] = key
        self.size += 1
        return True

    # membership
    def member(self, key):
        return self.slots[self.probe(key)] == key
