# Class: SudokuBoard
# Purpose: stores the numbers
class SudokuBoard:
    def __init__(self):
        self.__nums = [[0 for x in range(9)] for y in range(9)]

    # getter
    def getNum(self, y, x):
        return self.__nums[y][x]

    # setter
    def setNum(self, y, x, n):
        self.__nums[y][x] = n

    # fills the board from a file
    def readFile(self, path):
        inFile = open(path, "r")
        y = 0
        while (y < 9):
            parts = inFile.readline().split()
            x = 0
            while (x < 9):
                self.setNum(y, x, int(parts[x]))
                x = x + 1
            y = y + 1
        inFile.close()

    # makes the output
    def toString(self):
        s = ""
        for y in range(0, 9):
            for x in range(0, 9):
                s = s + str(self.getNum(y, x)) + " "
            s = s + "\n"
        return s
