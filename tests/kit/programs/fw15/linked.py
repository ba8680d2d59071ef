class Node:
    """One link of the list."""

    def __init__(self, data, next=None):
        self.data = data
        self.next = next


class LinkedList:
    """Singly linked list, from the earlier lab."""

    def __init__(self):
        self.head = None

    def push(self, data):
        """Add at the front."""
        self.head = Node(data, self.head)

    def contains(self, data):
        """Linear search."""
        cur = self.head
        while cur is not None:
            if cur.data == data:
                return True
            cur = cur.next
        return False

    def delete(self, data):
        """Unlink the node with data, if there is one."""
        prev = None
        cur = self.head
        while cur is not None:
            if cur.data == data:
                if prev is None:
                    self.head = cur.next
                else:
                    prev.next = cur.next
                return
            prev = cur
            cur = cur.next
