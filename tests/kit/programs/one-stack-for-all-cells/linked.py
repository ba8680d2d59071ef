class Node:
    def __init__(self, item, nxt):
        self.item = item
        self.nxt = nxt


class LinkedStack:
    """Stack from the lecture."""

    def __init__(self):
        self.top = None

    def push(self, item):
        """Add on top."""
        self.top = Node(item, self.top)

    def pop(self):
        """Take from the top."""
        item = self.top.item
        self.top = self.top.nxt
        return item

    def is_empty(self):
        return self.top is None
