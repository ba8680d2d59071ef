class TreeNode:
    """A node of the search tree"""

    def __init__(self, grid):
        self.grid = grid
        self.children = []

    def add_child(self, child):
        """hang a child under this node"""
        self.children.append(child)
