from IntList import IntList


class Board:
    """Holds the 9x9 puzzle."""

    def __init__(self):
        self.grid = [[0] * 9 for i in range(9)]

    def getValue(self, row, col):
        return self.grid[row][col]

    def setValue(self, row, col, value):
        self.grid[row][col] = value

    def load(self, fileName):
        """@param fileName the file to read"""
        inFile = open(fileName)
        for row in range(9):
            tokens = inFile.readline().split()
            for col in range(9):
                self.setValue(row, col, int(tokens[col]))
        inFile.close()

    def getRow(self, row):
        """@return the filled in numbers of a row"""
        nums = IntList()
        for col in range(9):
            if self.grid[row][col] != 0:
                nums.add(self.grid[row][col])
        return nums

    def getColumn(self, col):
        """@return the filled in numbers of a column"""
        nums = IntList()
        for row in range(9):
            if self.grid[row][col] != 0:
                nums.add(self.grid[row][col])
        return nums

    def getBox(self, row, col):
        """@return the filled in numbers of the box that row, col is in"""
        nums = IntList()
        top = row // 3 * 3
        left = col // 3 * 3
        for r in range(top, top + 3):
            for c in range(left, left + 3):
                if self.grid[r][c] != 0:
                    nums.add(self.grid[r][c])
        return nums

    def toString(self):
        result = ""
        for row in range(9):
            for col in range(9):
                result += str(self.grid[row][col]) + " "
            result += "\n"
        return result
