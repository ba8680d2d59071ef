class Node:
    """One link."""

    def __init__(self, item):
        self.item = item
        self.next = None


class LinkedList:
    """Singly linked list with a tail pointer."""

    def __init__(self):
        self.head = None
        self.tail = None

    def append(self, item):
        """Add to the end."""
        node = Node(item)
        if self.head is None:
            self.head = node
        else:
            self.tail.next = node
        self.tail = node

    def __iter__(self):
        node = self.head
        while node is not None:
            yield node.item
            node = node.next
