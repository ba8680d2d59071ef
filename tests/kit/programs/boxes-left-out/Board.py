# Board.py
from LinkedSet import LinkedSet

# Stores the puzzle
class Board:
    def __init__(self):
        self.__grid = [[0] * 9 for i in range(9)]

    def getCell(self, row, col):
        return self.__grid[row][col]

    def setCell(self, row, col, val):
        self.__grid[row][col] = val

    # Param: path of the file
    def load(self, path):
        with open(path, 'r') as inFile:
            for row, line in enumerate(inFile):
                for col, val in enumerate(line.split()):
                    self.setCell(row, col, int(val))

    # Returns: LinkedSet of digits that fit
    def getCandidates(self, row, col):
        cands = LinkedSet()
        for d in range(9, 0, -1):
            cands.insert(d)
        for k in range(9):
            cands.delete(self.getCell(row, k))
            cands.delete(self.getCell(k, col))
        boxRow = 3 * (row // 3)
        boxCol = 3 * (col // 3)
        for i in range(boxRow, boxRow + 3):
            for j in range(boxCol, boxCol + 3):
                cands.delete(self.getCell(i, j))
        return cands

    # Returns: True if the rectangle has no bad values
    def areaOk(self, top, left, height, width):
        found = LinkedSet()
        for i in range(top, top + height):
            for j in range(left, left + width):
                val = self.getCell(i, j)
                if val > 9:
                    return False
                if val != 0 and not found.insert(val):
                    return False
        return True

    # Returns: True if the puzzle follows the rules
    def validate(self):
        for k in range(9):
            if not self.areaOk(k, 0, 1, 9) or not self.areaOk(0, k, 9, 1):
                return False
        for top in range(0, 6, 3):
            for left in range(0, 6, 3):
                if not self.areaOk(top, left, 3, 3):
                    return False
        return True

    def printOut(self):
        for row in range(9):
            print(' '.join(str(v) for v in self.__grid[row]))
