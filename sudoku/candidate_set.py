"""A set of the digits 1 to 9, written here because the lab allows no library container.

The whole set is one integer, in which bit d is 1 if the digit d is in the set:

    digit   9 8 7 6 5 4 3 2 1 0
    bit     0 0 1 0 1 0 0 1 0 0     is the set of 2, 5 and 7

`1 << d` is the integer with only bit d on. `a | b` has the bits that are on in either,
`a & b` has those that are on in both, and `~a` has those that are off in `a`.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

ALL_DIGITS = 0b1111111110  # bits 1 to 9 are on, and bit 0 is never used


class CandidateSet:
    """The digits that a cell may take. Every operation takes constant time.

    >>> candidates = CandidateSet([7, 2])
    >>> candidates.add(5)
    >>> candidates
    CandidateSet([2, 5, 7])
    >>> len(candidates), 3 in candidates
    (3, False)
    """

    def __init__(self, digits: Iterable[int] = (), bits: int = 0) -> None:
        """Make a set from digits, or from its bits. Raises ValueError as `add` does."""
        self._bits = bits & ALL_DIGITS
        for digit in digits:
            self.add(digit)

    def add(self, digit: int) -> None:
        """Put a digit in the set. Raises ValueError unless it is from 1 to 9."""
        if not 1 <= digit <= 9:
            raise ValueError(f"a candidate is a digit from 1 to 9, not {digit}")
        self._bits |= 1 << digit

    def discard(self, digit: int) -> None:
        """Take a digit out of the set, if it is there."""
        if isinstance(digit, int) and 1 <= digit <= 9:
            self._bits &= ~(1 << digit)  # keep every bit but this digit's

    def common(self, second: CandidateSet, third: CandidateSet) -> CandidateSet:
        """Return a new set of the digits that are in this set and in both of the others."""
        return CandidateSet(bits=self._bits & second._bits & third._bits)

    def __len__(self) -> int:
        """Return the number of digits, for `len(candidates)`."""
        return self._bits.bit_count()

    def __contains__(self, digit: object) -> bool:
        """Return whether the set has a digit, for `digit in candidates`."""
        if isinstance(digit, int) and 1 <= digit <= 9:
            return (self._bits & (1 << digit)) != 0
        return False

    def __iter__(self) -> Iterator[int]:
        """Yield the digits, smallest first, for `for digit in candidates`."""
        bits = self._bits  # so that changing the set does not disturb the loop
        for digit in range(1, 10):
            if bits & (1 << digit):
                yield digit

    def __eq__(self, other: object) -> bool:
        """Return whether the other is a CandidateSet of the same digits, for `==`."""
        return isinstance(other, CandidateSet) and self._bits == other._bits

    def __repr__(self) -> str:
        """Return the call that would make this set."""
        digits = ", ".join(str(digit) for digit in self)
        return f"CandidateSet([{digits}])"
