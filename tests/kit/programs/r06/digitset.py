class DigitSet:
    """A set of the numbers 0 to 9, kept as flags."""

    def __init__(self):
        self._flags = [False] * 10

    def add(self, digit):
        """Put digit in the set."""
        self._flags[digit] = True

    def __contains__(self, digit):
        return self._flags[digit]

    def missing(self):
        """Yield the digits not in the set, largest first."""
        for digit in range(9, 0, -1):
            if digit not in self:
                yield digit
