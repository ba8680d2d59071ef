from stack import Stack


# holds the numbers
class SudokuBoard:
    def __init__(self):
        self.nums = [[0 for c in range(9)] for r in range(9)]

    # fills the board from a file
    def loadFile(self, fileName):
        inFile = open(fileName, "r")
        r = 0
        for line in inFile:
            c = 0
            for word in line.split():
                self.nums[r][c] = int(word)
                c += 1
            r += 1
        inFile.close()

    def getValue(self, r, c):
        return self.nums[r][c]

    def setValue(self, r, c, value):
        self.nums[r][c] = value

    # does another cell in the row, column or box have this number
    def hasConflict(self, r, c, num):
        for k in range(9):
            if k != c and self.nums[r][k] == num:
                return True
            if k != r and self.nums[k][c] == num:
                return True
        startRow = (r // 3) * 3
        startCol = (c // 3) * 3
        for i in range(startRow, startRow + 3):
            for j in range(startCol, startCol + 3):
                if (i != r or j != c) and self.nums[i][j] == num:
                    return True
        return False

    # checks the starting numbers
    def isLegal(self):
        for r in range(9):
            for c in range(9):
                num = self.nums[r][c]
                if num > 9:
                    return False
                if num != 0 and self.hasConflict(r, c, num):
                    return False
        return True

    # pushes backwards so the smallest comes off first
    def getCandidates(self, r, c):
        choices = Stack()
        for num in range(9, 0, -1):
            if not self.hasConflict(r, c, num):
                choices.push(num)
        return choices
