from jsarray import JsArray


class Solver:
    """Depth first search over Grid states."""

    def __init__(self):
        self.result = None

    def findEmpty(self, grid):
        # 0..80, or -1
        for n in range(81):
            if grid.rows[n // 9][n % 9] == 0:
                return n
        return -1

    def getOptions(self, grid, y, x):
        # digits that no peer has
        taken = grid.peers(y, x)
        options = JsArray()
        for digit in range(1, 10):
            if not taken.includes(digit):
                options.push(digit)
        return options

    def solve(self, grid):
        # the finished grid ends up in self.result
        n = self.findEmpty(grid)
        if n == -1:
            self.result = grid
            return True
        y, x = divmod(n, 9)
        options = self.getOptions(grid, y, x)
        print(options)
