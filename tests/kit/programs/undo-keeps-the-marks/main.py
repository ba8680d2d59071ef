from myset import MySet


class Seen:
    """one set for every row, col and square"""

    def __init__(self):
        self.rows = [MySet() for _ in range(9)]
        self.cols = [MySet() for _ in range(9)]
        self.squares = [MySet() for _ in range(9)]

    def key(self, r, c):
        # which square we are in
        return (r // 3) * 3 + c // 3

    def taken(self, r, c, val):
        return (val in self.rows[r] or
                val in self.cols[c] or
                val in self.squares[self.key(r, c)])

    def mark(self, r, c, val):
        self.rows[r].add(val)
        self.cols[c].add(val)
        self.squares[self.key(r, c)].add(val)

    def unmark(self, r, c, val):
        # opposite of mark
        self.rows[r].remove(val)
        self.cols[c].remove(val)
        self.squares[self.key(r, c)].remove(val)


class Solution:
    """Time: O(9^n)  Space: O(n)"""

    def __init__(self, board):
        self.board = board
        self.seen = Seen()

    def isValidSudoku(self) -> bool:
        # also fills up the sets
        for r in range(9):
            for c in range(9):
                val = self.board[r][c]
                if val == 0:
                    continue
                if val > 9 or self.seen.taken(r, c, val):
                    return False
                self.seen.mark(r, c, val)
        return True

    def dfs(self, r, c) -> bool:
        # base case
        if r == 9:
            return True
        if c == 9:
            return self.dfs(r + 1, 0)
        if self.board[r][c] != 0:
            return self.dfs(r, c + 1)

        for val in range(1, 10):
            if self.seen.taken(r, c, val):
                continue
            self.board[r][c] = val
            self.seen.mark(r, c, val)
            if self.dfs(r, c + 1):
                return True
            # backtrack
            self.board[r][c] = 0
        return False


class Console:
    """input and output"""

    def read(self):
        with open(input("path: ")) as f:
            return [[int(x) for x in f.readline().split()] for _ in range(9)]

    def write(self, board):
        for row in board:
            print(*row)

    def loop(self):
        # until they say no
        while True:
            sol = Solution(self.read())
            if not sol.isValidSudoku():
                print("invalid board")
                continue
            res = sol.dfs(0, 0)
            if res:
                self.write(sol.board)
            else:
                print("no solution")
            if input("continue? ") not in ("Y", "y", "yes"):
                return


if __name__ == "__main__":
    Console().loop()
