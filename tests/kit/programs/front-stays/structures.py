"""My two data structures."""


class Matrix:
    """Rows and columns on top of one long array."""

    def __init__(self, height, width):
        self.width = width
        self.store = [0] * (height * width)

    def read(self, row, col):
        return self.store[row * self.width + col]

    def write(self, row, col, value):
        self.store[row * self.width + col] = value


class WaitingLine:
    """First in, first out (circular)."""

    def __init__(self):
        self.seats = [0] * 9
        self.front = 0
        self.waiting = 0

    def join(self, value):
        """Go to the back."""
        self.seats[(self.front + self.waiting) % 9] = value
        self.waiting += 1

    def call_next(self):
        """Leave from the front."""
        value = self.seats[self.front]
        self.waiting -= 1
        return value

    def __len__(self):
        return self.waiting
