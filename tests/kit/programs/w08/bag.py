class Bag:
    """A list with a fixed capacity, like the one from lecture."""

    def __init__(self, capacity):
        self.slots = [None] * capacity
        self.size = 0

    def add(self, value):
        """Store value after the others."""
        self.slots[self.size] = value
        self.size += 1

    def get(self, index):
        """The value at index."""
        return self.slots[index]

    def has(self, value):
        """Linear search."""
        for i in range(self.size):
            if self.slots[i] == value:
                return True
        return False
