class TreeNode:
    """node of the tree"""
    def __init__(self, key):
        self.key = key
        self.left = None
        self.right = None


class TreeSet:
    """binary search tree used as a set"""
    def __init__(self):
        self.root = None

    def add(self, key):
        """insert a key"""
        self.root = self._add(self.root, key)

    def _add(self, node, key):
        if node is None:
            return TreeNode(key)
        if key < node.key:
            node.left = self._add(node.left, key)
        elif key > node.key:
            node.right = self._add(node.right, key)
        return node

    def member(self, key):
        """look a key up"""
        node = self.root
        while node is not None:
            if key == node.key:
                return True
            if key > node.key:
                node = node.left
            else:
                node = node.right
        return False
