class Engine:
    """Depth first search."""

    def __init__(self, board):
        self.board = board

    def search(self):
        """Always work on the tightest cell."""
        i = -1
        fewest = 10
        for k in range(81):
            if self.board.data[k] == 0:
                n = bin(self.board.masks.free(k)).count("1")
                if n < fewest:
                    i, fewest = k, n
        if i == -1:
            return True
        options = self.board.masks.free(i)
        while options:
            low = options & -options  # lowest set bit
            options ^= low
            self.board.put(i, low.bit_length())
            if self.search():
                return True
            self.board.take(i)
        return False
