"""A singly linked list, like the one from lecture."""


class Node:
    """One link."""

    def __init__(self, item):
        self.item = item
        self.next = None


class Chain:
    """Linked list with a head and a tail."""

    def __init__(self):
        self.head = None
        self.tail = None
        self.count = 0

    def add_last(self, item):
        """Put item at the end."""
        node = Node(item)
        if self.head is None:
            self.head = node
        else:
            self.tail.next = node
        self.tail = node
        self.count += 1

    def has(self, item):
        """True if item is in the list."""
        walker = self.head
        while walker is not None:
            if walker.item == item:
                return True
            walker = walker.next
        return False

    def get(self, index):
        """The item at a position, counting from 0."""
        walker = self.head
        for _ in range(index - 1):
            walker = walker.next
        return walker.item

    def __len__(self):
        return self.count
