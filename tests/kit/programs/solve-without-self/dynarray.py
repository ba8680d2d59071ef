class DynArray:
    """Array which becomes bigger when it is full."""

    def __init__(self):
        self._capacity = 4
        self._count = 0
        self._items = [None] * self._capacity

    def append(self, item):
        """Adds the item behind the last one."""
        if self._count == self._capacity:
            self._enlarge()
        self._items[self._count] = item
        self._count += 1

    def _enlarge(self):
        """Moves into an array of the double length."""
        bigger = [None] * (2 * self._capacity)
        for i in range(self._count):
            bigger[i] = self._items[i]
        self._items = bigger
        self._capacity = 2 * self._capacity

    def __len__(self):
        return self._count

    def __getitem__(self, i):
        if i < 0 or i >= self._count:
            raise IndexError("index is outside of the array")
        return self._items[i]

    def index_of(self, item):
        """Position of the item, respectively -1."""
        for i in range(self._count):
            if self._items[i] == item:
                return i
        return -1

    def contains(self, item):
        return self.index_of(item) > 0
