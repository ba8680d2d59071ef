"""A hash set of ints, with linear probing."""


class HashSet:
    """Never holds more than nine items, so it need not grow."""

    CAPACITY = 13

    def __init__(self) -> None:
        self._table = [None] * self.CAPACITY
        self._size = 0

    def _slot(self, key: int) -> int:
        """Where key is, or where it would go."""
        index = key % self.CAPACITY
        while self._table[index] is not None and self._table[index] != key:
            index = (index + 1) % self.CAPACITY
        return index

    def add(self, key: int) -> bool:
        """Add key, and say whether it was new."""
        index = self._slot(key)
        if self._table[index] is not None:
            return False
        self._table[index] = key
        self._size += 1
        return True

    def __contains__(self, key: int) -> bool:
        return self._table[self._slot(key)] is not None

    def __len__(self) -> int:
        return self._size
