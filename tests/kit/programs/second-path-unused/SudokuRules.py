# Class: SudokuRules
# Purpose: counts how often a number shows up
class SudokuRules:
    def __init__(self, board):
        self.board = board

    def countRow(self, y, n):
        total = 0
        for x in range(0, 9):
            if (self.board.getNum(y, x) == n):
                total = total + 1
        return total

    def countCol(self, x, n):
        total = 0
        for y in range(0, 9):
            if (self.board.getNum(y, x) == n):
                total = total + 1
        return total

    # y and x can be anywhere in the box
    def countBox(self, y, x, n):
        total = 0
        boxY = int(y / 3) * 3
        boxX = int(x / 3) * 3
        for i in range(boxY, boxY + 3):
            for j in range(boxX, boxX + 3):
                if (self.board.getNum(i, j) == n):
                    total = total + 1
        return total

    # true if n is a candidate
    def canPlace(self, y, x, n):
        return self.countRow(y, n) == 0 and self.countCol(x, n) == 0 and self.countBox(y, x, n) == 0

    # true if the file was ok
    def checkBoard(self):
        ok = True
        for y in range(0, 9):
            for x in range(0, 9):
                n = self.board.getNum(y, x)
                if (n > 9):
                    ok = False
                elif (n > 0):
                    if (self.countRow(y, n) > 1 or self.countCol(x, n) > 1 or self.countBox(y, x, n) > 1):
                        ok = False
        return ok
