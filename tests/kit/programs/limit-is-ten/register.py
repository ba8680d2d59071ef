"""A set of digits stored like a hardware register: bit d is digit d."""


class Register:
    """Set of small integers in one int."""

    def __init__(self, bits=0):
        self.bits = bits

    def set(self, d):
        """Switch bit d on."""
        self.bits |= 1 << d

    def reset(self, d):
        """Switch bit d off."""
        self.bits &= ~(1 << d)

    def __contains__(self, d):
        return (self.bits >> d) & 1 == 1

    def union(self, other):
        """OR of two registers, as a new register."""
        return Register(self.bits | other.bits)

    def zeros(self):
        """The digits whose bit is off."""
        for d in range(1, 10):
            if d not in self:
                yield d
