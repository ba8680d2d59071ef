class TreeNode:
    """A key and two children."""

    def __init__(self, key):
        self.key = key
        self.left = None
        self.right = None


class TreeSet:
    """A set as a binary search tree."""

    def __init__(self):
        self.root = None
        self.size = 0

    def insert(self, key):
        """Does nothing if the key is there already."""
        self.root = self._insert(self.root, key)

    def _insert(self, node, key):
        if node is None:
            self.size += 1
            return TreeNode(key)
        if key < node.key:
            node.left = self._insert(node.left, key)
        elif key > node.key:
            node.right = self._insert(node.right, key)

    def maximum(self):
        """The rightmost key."""
        node = self.root
        while node.right is not None:
            node = node.right
        return node.key
