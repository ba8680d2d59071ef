from threeInARowBoard import BLUE, EMPTY, WHITE, Board

class Solution:
    def _init_(self, board):
        self.board = board
        self.n = board.size
        self.diag1 = set()
        self.diag2 = set()

    def isValid(self, line):
        seen = {BLUE: 0, WHITE: 0, EMPTY: 0}
        for i in range(len(line)):
            seen[line[i]] += 1
            if line[i:i+3] in ["BBB", "WWW"]:
                return False
        return seen[BLUE] <= self.n // 2

    def check(self, r, c):
        return self.isValid(self.board.getRow(r)) and self.isValid(self.board.getColumn(c))

    def backtrack(self, pos):
        if pos == self.n * self.n:
            return all([self.check(i, i) for i in range(self.n)])
        r, c = divmod(pos, self.n)
        if self.board.isGiven(r, c):
            return self.backtrack(pos + 1)
        for ch in (BLUE, WHITE):
            # choose
            self.board.setCell(r, c, ch)
            # explore
            if self.check(r, c) and self.backtrack(pos + 1):
                return True
            # unchoose
            self.board.setCell(r, c, EMPTY)
        return False

def findSolution(board):
    s = Solution(board)
    ans = s.backtrack(0)
    print(ans)
