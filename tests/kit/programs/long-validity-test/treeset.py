"""A set as a binary search tree."""


class TreeNode:
    def __init__(self, item):
        self.item = item
        self.left = None
        self.right = None


class TreeSet:
    """Smaller items go left and larger ones go right."""

    def __init__(self):
        self.root = None

    def add(self, item):
        """Add item, unless it is there."""
        self.root = self._add(self.root, item)

    def _add(self, node, item):
        """Return the subtree with item in it."""
        if node is None:
            return TreeNode(item)
        if item < node.item:
            node.left = self._add(node.left, item)
        elif item > node.item:
            node.right = self._add(node.right, item)
        return node

    def __contains__(self, item):
        return self._find(self.root, item)

    def _find(self, node, item):
        """Is item in this subtree?"""
        if node is None:
            return False
        if item == node.item:
            return True
        if item < node.item:
            return self._find(node.left, item)
        self._find(node.right, item)
