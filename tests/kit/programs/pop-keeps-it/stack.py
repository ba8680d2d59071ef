class Stack:
    """A stack kept in an array that doubles when it is full."""

    def __init__(self):
        self._data = [None] * 4
        self._top = 0

    def push(self, item):
        """Put item on top."""
        if self._top == len(self._data):
            bigger = [None] * (2 * self._top)
            for i in range(self._top):
                bigger[i] = self._data[i]
            self._data = bigger
        self._data[self._top] = item
        self._top += 1

    def pop(self):
        """Take the top item off."""
        return self._data[self._top - 1]

    def is_empty(self):
        """True when nothing is left."""
        return self._top == 0

    def has(self, item):
        """Linear search."""
        for i in range(self._top):
            if self._data[i] == item:
                return True
        return False
