class DigitSet:
    """A set of the digits 1..9, as an array of flags."""

    def __init__(self) -> None:
        self._flags = [False] * 10

    def add(self, digit: int) -> None:
        """Include digit."""
        self._flags[digit] = True

    def discard(self, digit: int) -> None:
        """Exclude digit."""
        self._flags[digit] = False

    def __contains__(self, digit: int) -> bool:
        return self._flags[digit]

    def union(self, other: "DigitSet") -> "DigitSet":
        """A set with the digits of both."""
        both = DigitSet()
        for digit in range(1, 10):
            if digit in self or digit in other:
                both.add(digit)
        return both

    def missing(self):
        """Yield the digits that are not in the set."""
        for d in range(1, len(self._flags)):
            if not self._flags[d]:
                yield d
