ALL = 0b111111111


class Masks:
    """Which digits each row, column and box holds. Bit d-1 stands for d."""

    def __init__(self):
        self.rows = [0] * 9
        self.cols = [0] * 9
        self.boxes = [0] * 9

    def where(self, i):
        """Row, column and box of a flat index."""
        r, c = divmod(i, 9)
        return r, c, r // 3 * 3 + c // 3

    def mark(self, i, d):
        """Record digit d at index i."""
        r, c, b = self.where(i)
        bit = 1 << (d - 1)
        self.rows[r] |= bit
        self.cols[c] |= bit
        self.boxes[b] |= bit

    def unmark(self, i, d):
        """Forget digit d at index i."""
        r, c, b = self.where(i)
        bit = 1 << (d - 1)
        self.rows[r] &= ~bit
        self.cols[c] &= ~bit
        self.boxes[b] &= ~bit

    def free(self, i):
        """Mask of the digits that could go at i."""
        r, c, b = self.where(i)
        return ALL & ~(self.rows[r] | self.cols[c] | self.boxes[b])
