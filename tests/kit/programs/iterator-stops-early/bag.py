class Bag:
    """Holds at most 9 things."""

    def __init__(self):
        self._things = [None] * 9
        self._used = 0

    def put(self, thing):
        """Add one thing."""
        self._things[self._used] = thing
        self._used += 1

    def how_many(self, thing):
        """Count the copies of thing."""
        copies = 0
        for mine in self:
            if mine == thing:
                copies += 1
        return copies

    def __iter__(self):
        return BagIterator(self._things, self._used)


class BagIterator:
    """Lets a for loop go over a Bag."""

    def __init__(self, things, stop):
        self._things = things
        self._stop = stop
        self._at = 0

    def __iter__(self):
        return self

    def __next__(self):
        self._at += 1
        if self._at >= self._stop:
            raise StopIteration
        return self._things[self._at]
