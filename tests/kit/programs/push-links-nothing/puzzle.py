# holds the numbers
class Puzzle:
    def __init__(self):
        self.nums = [[0 for j in range(9)] for i in range(9)]

    # load from a text file
    def readFile(self, fileName):
        inFile = open(fileName, "r")
        i = 0
        for line in inFile:
            j = 0
            for word in line.split():
                self.nums[i][j] = int(word)
                j += 1
            i += 1
        inFile.close()

    # how many times n is in row i
    def rowCount(self, i, n):
        total = 0
        for j in range(9):
            if self.nums[i][j] == n:
                total += 1
        return total

    # how many times n is in column j
    def colCount(self, j, n):
        total = 0
        for i in range(9):
            if self.nums[i][j] == n:
                total += 1
        return total

    # how many times n is in the box around i, j
    def boxCount(self, i, j, n):
        total = 0
        for a in range(3):
            for b in range(3):
                if self.nums[i - i % 3 + a][j - j % 3 + b] == n:
                    total += 1
        return total

    # checks the starting numbers
    def isLegal(self):
        for i in range(9):
            for j in range(9):
                n = self.nums[i][j]
                if n > 9:
                    return False
                if n > 0:
                    if self.rowCount(i, n) > 1 or self.colCount(j, n) > 1 or self.boxCount(i, j, n) > 1:
                        return False
        return True

    def __str__(self):
        text = ""
        for i in range(9):
            for j in range(9):
                text += str(self.nums[i][j]) + " "
            text += "\n"
        return text
