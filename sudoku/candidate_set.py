"""A set of the digits 1 to 9, kept in one integer: digit d is in the set if bit d is 1."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

ALL_DIGITS = 0b1111111110


class CandidateSet:
    """The digits that a cell may take. Every operation takes constant time.

    >>> candidates = CandidateSet([7, 2])
    >>> candidates.add(5)
    >>> candidates
    CandidateSet([2, 5, 7])
    >>> len(candidates), 3 in candidates
    (3, False)
    """

    __slots__ = ("_bits",)

    def __init__(self, digits: Iterable[int] = (), *, bits: int = 0) -> None:
        """Make a set of the digits, and of each d whose bit, `1 << d`, is on in `bits`.

        Raises ValueError if one of `digits` is not from 1 to 9.
        """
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
            self._bits &= ~(1 << digit)

    def common(self, second: CandidateSet, third: CandidateSet) -> CandidateSet:
        """Return a new set of the digits that are in this set and in both of the others."""
        shared = CandidateSet()
        shared._bits = self._bits & second._bits & third._bits
        return shared

    def __len__(self) -> int:
        """@public Return the number of digits."""
        return self._bits.bit_count()

    def __contains__(self, digit: object) -> bool:
        """@public Return whether the digit is in the set."""
        return isinstance(digit, int) and digit > 0 and self._bits >> digit & 1 == 1

    def __iter__(self) -> Iterator[int]:
        """@public Yield the digits, smallest first."""
        bits = self._bits
        while bits:
            lowest = bits & -bits
            yield lowest.bit_length() - 1
            bits ^= lowest

    def __eq__(self, other: object) -> bool:
        """@public Return whether the other is a CandidateSet of the same digits."""
        return isinstance(other, CandidateSet) and self._bits == other._bits

    def __repr__(self) -> str:
        """@public Return the call that would make this set."""
        return f"CandidateSet([{', '.join(map(str, self))}])"
