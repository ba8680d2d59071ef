class Engine:
    """Depth first search."""

    def __init__(self, board):
        self.board = board

    def search(self, start=0):
        """Everything before start is already filled."""
        i = start
        while i < 81 and self.board.data[i]:
            i += 1
        if i == 81:
            return True
        options = self.board.masks.free(i)
        while options:
            low = options & -options  # lowest set bit
            options ^= low
            self.board.put(i, low.bit_length())
            if self.search(i + 1):
                return True
            self.board.take(i)
        return False
