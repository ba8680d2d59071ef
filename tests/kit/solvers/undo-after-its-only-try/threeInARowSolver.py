from threeInARowBoard import BLUE, EMPTY, WHITE, Board


# based on the leetcode 51 video, dicts instead of the cols/diag sets
class Solution:
    def __init__(self, board):
        self.board = board
        self.n = board.size
        self.rows = [{BLUE: 0, WHITE: 0} for _ in range(self.n)]
        self.cols = [{BLUE: 0, WHITE: 0} for _ in range(self.n)]
        for r in range(self.n):
            for c in range(self.n):
                v = board.getCell(r, c)
                if v != EMPTY:
                    self.rows[r][v] += 1
                    self.cols[c][v] += 1

    def place(self, r, c, v):
        self.board.setCell(r, c, v)
        self.rows[r][v] += 1
        self.cols[c][v] += 1

    def remove(self, r, c, v):
        self.board.setCell(r, c, EMPTY)
        self.rows[r][v] -= 1
        self.cols[c][v] -= 1

    def underAttack(self, r, c, v):
        if self.rows[r][v] > self.n // 2 or v == "-" or self.cols[c][v] > self.n // 2:
            return True
        return v * 3 in self.board.getRow(r) or v * 3 in self.board.getColumn(c)

    def finished(self):
        for i in range(self.n):
            for v in (BLUE, WHITE):
                if self.underAttack(i, i, v):
                    return False
        return True

    def backtrack(self, k):
        if k == self.n * self.n:
            return self.finished()
        r, c = divmod(k, self.n)
        if self.board.getCell(r, c) != EMPTY:
            return self.backtrack(k + 1)
        for v in (BLUE, WHITE):
            self.place(r, c, v)
            # print(r, c, v, self.rows[r], self.cols[c])
            if not self.underAttack(r, c, v) and self.backtrack(k + 1):
                return True
            if not self.remove(r, c, v):
                return False
        return False


def findSolution(board):
    s = Solution(board)
    return s.backtrack(0)
