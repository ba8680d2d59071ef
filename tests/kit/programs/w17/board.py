from masks import Masks


class Board:
    """81 numbers in reading order."""

    def __init__(self):
        self.data = [0] * 81
        self.masks = Masks()

    def read(self, path):
        """Load a file; False if it breaks the rules."""
        with open(path) as src:
            for i, token in enumerate(src.read().split()):
                d = int(token)
                if d == 0:
                    continue
                if d > 9 or not self.masks.free(i) >> (d - 1) & 1:
                    return False
                self.put(i, d)
        return True

    def put(self, i, d):
        """Write a digit."""
        self.data[i] = d
        self.masks.mark(i, d)

    def take(self, i):
        """Erase a digit."""
        self.masks.unmark(i, self.data[i])
        self.data[i] = 0

    def __str__(self):
        return "\n".join(" ".join(map(str, self.data[s:s + 9])) for s in range(0, 81, 9))
