"""My hash set, with chaining."""

BUCKETS = 5


class Link:
    """One link of a chain."""

    def __init__(self, key, rest):
        self.key = key
        self.rest = rest


class HashSet:
    """A set of ints."""

    def __init__(self):
        self.table = [None] * BUCKETS

    def slot(self, key):
        """Which bucket a key belongs in."""
        return key % BUCKETS

    def insert(self, key):
        """Add key. Returns False if it was there already."""
        if self.member(key):
            return False
        i = self.slot(key)
        self.table[i] = Link(key, self.table[i])
        return True

    def member(self, key):
        """Look key up."""
        link = self.table[self.slot(key)]
        while link is not None:
            if link.key == key:
                return True
        return False
