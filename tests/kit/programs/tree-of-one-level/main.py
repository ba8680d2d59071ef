import copy
from tree import TreeNode


class TreeBuilder:
    """Builds the tree from the lab page"""

    def fits(self, g, r, c, d):
        for k in range(9):
            if g[r][k] == d or g[k][c] == d:
                return False
            if g[r // 3 * 3 + k // 3][c // 3 * 3 + k % 3] == d:
                return False
        return True

    def build(self, node):
        """one child for each candidate"""
        for r in range(9):
            for c in range(9):
                if node.grid[r][c] == 0:
                    for d in range(1, 10):
                        if self.fits(node.grid, r, c, d):
                            g = copy.deepcopy(node.grid)
                            g[r][c] = d
                            node.add_child(TreeNode(g))
                    return


class TreeSearcher:
    """DFS"""

    def dfs(self, node):
        """go down to a leaf"""
        if len(node.children) == 0:
            return node
        for child in node.children:
            return self.dfs(child)


def main():
    with open(input("Enter file: ")) as f:
        root = TreeNode([[int(x) for x in line.split()] for line in f])
    TreeBuilder().build(root)
    leaf = TreeSearcher().dfs(root)
    print("Solved:")
    for row in leaf.grid:
        print(*row)


main()
