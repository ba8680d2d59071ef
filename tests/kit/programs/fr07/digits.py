class DigitSet:
    """A set of digits kept as the bits of one int."""

    def __init__(self, bits=0):
        self.bits = bits

    def add(self, digit):
        """Turn the digit's bit on."""
        self.bits |= 1 << digit

    def __contains__(self, digit):
        return self.bits >> digit & 1 == 1

    def union(self, other):
        """Digits in either set."""
        return DigitSet(self.bits | other.bits)

    def complement(self):
        """The digits 1-9 that are not in this set."""
        return DigitSet(~self.bits & 0b1111111110)

    def __iter__(self):
        for digit in range(9, 0, -1):
            if digit in self:
                yield digit
