FREE = -1


class MyHashSet:
    """Hash set of ints with linear probing."""

    def __init__(self):
        self.slots = [FREE] * 13
        self.count = 0

    def indexFor(self, key):
        """Slot that holds key, or the free slot where it belongs."""
        i = key % len(self.slots)
        while self.slots[i] != FREE and self.slots[i] != key:
            i = (i + 1) % len(self.slots)
        return i

    def add(self, key):
        """Adds key unless it is there."""
        i = self.indexFor(key)
        if self.slots[i] == FREE:
            self.slots[i] = key
            self.count += 1

    def contains(self, key):
        return self.slots[self.indexFor(key)] == key

    def size(self):
        return self.count
