"""A queue on a circular array."""


class RingQueue:
    """First in, first out, with a fixed capacity."""

    def __init__(self, capacity: int) -> None:
        self._slots = [0] * capacity
        self._front = 0
        self._size = 0

    def __len__(self) -> int:
        return self._size

    def enqueue(self, item: int) -> None:
        """Join at the back."""
        back = (self._front + self._size) % len(self._slots)
        self._slots[back] = item
        self._size += 1

    def dequeue(self) -> int:
        """Leave from the front."""
        item = self._slots[self._front]
        self._front = (self._front + 1) % len(self._slots)
        self._size -= 1
        return item
