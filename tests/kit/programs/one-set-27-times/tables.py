class Flags:
    """Set of digits."""
    def __init__(self):
        self.on = [False] * 10
    def insert(self, d):
        self.on[d] = True
    def discard(self, d):
        """Take d out."""
        self.on[d] = False
    def holds(self, d):
        return self.on[d]

class Tables:
    """One set per row, column and box."""
    def __init__(self):
        self.all = [Flags()] * 27
    def sets(self, r, c):
        """The three sets of a cell."""
        return (self.all[r], self.all[9 + c], self.all[18 + r // 3 * 3 + c // 3])
    def free(self, r, c, d):
        """Is d a candidate?"""
        return not any(s.holds(d) for s in self.sets(r, c))
