class Node:
    """One link."""

    def __init__(self, data):
        self.data = data
        self.next = None


class Chain:
    """Singly linked list from lecture 6."""

    def __init__(self):
        self.head = None
        self.count = 0

    def add(self, data):
        """Add to the end."""
        node = Node(data)
        if self.head is None:
            self.head = node
        else:
            cur = self.head
            while cur.next is not None:
                cur = cur.next
            cur = node
        self.count += 1

    def has(self, data):
        """Is data in the list?"""
        cur = self.head
        while cur is not None:
            if cur.data == data:
                return True
            cur = cur.next
        return False

    def get(self, index):
        """Item number index."""
        cur = self.head
        for _ in range(index):
            cur = cur.next
        return cur.data
