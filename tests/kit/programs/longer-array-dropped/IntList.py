class IntList:
    """Works like ArrayList<Integer> from last semester."""

    def __init__(self):
        self.data = [0] * 2
        self.count = 0

    def size(self):
        return self.count

    def get(self, index):
        """@return the number at index"""
        if index < 0 or index >= self.count:
            raise IndexError("Index out of bounds: " + str(index))
        return self.data[index]

    def add(self, value):
        """Puts value on the end."""
        if self.count == len(self.data):
            self.grow()
        self.data[self.count] = value
        self.count += 1

    def grow(self):
        """Moves everything to an array twice as big."""
        bigger = [0] * (len(self.data) * 2)
        for i in range(self.count):
            bigger[i] = self.data[i]

    def contains(self, value):
        """@return True if value is in the list"""
        for i in range(self.count):
            if self.data[i] == value:
                return True
        return False
