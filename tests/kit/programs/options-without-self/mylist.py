"""My version of the array list from week 4."""


class MyList:
    """A list that is stored in an array."""

    def __init__(self):
        self.data = [None] * 4
        self.count = 0

    def append(self, item):
        """Put item on the end."""
        if self.count == len(self.data):
            self.grow()
        self.data[self.count] = item
        self.count += 1

    def grow(self):
        """Move to an array twice as big."""
        bigger = [None] * (2 * len(self.data))
        for i in range(self.count):
            bigger[i] = self.data[i]
        self.data = bigger

    def get(self, index):
        """The item at index."""
        if index < 0 or index >= self.count:
            raise IndexError("bad index")
        return self.data[index]

    def contains(self, item):
        """Is item in the list?"""
        for i in range(self.count):
            if self.data[i] == item:
                return True
        return False

    def size(self):
        return self.count
