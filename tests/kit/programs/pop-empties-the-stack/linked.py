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
        if self.top is None:
            self.top = Node(item, None)
        else:
            self.top.nxt = Node(item, None)

    def pop(self):
        """Take from the top."""
        item = self.top.item
        self.top = None
        return item

    def is_empty(self):
        return self.top is None
