#####################################
# CS 102  Sudoku Solver
#####################################

class NumberSet:
    # Set of the numbers 0-9 using True/False
    def __init__(self):
        self.__present = [False] * 10

    def insert(self, n):
        # Adds n
        self.__present[n] = True

    def contains(self, n):
        # Tests for n
        return self.__present[n]

    def union(self, other):
        # New set with everything in either one
        result = NumberSet()
        for n in range(1, 10):
            if self.contains(n) or other.contains(n):
                result.insert(n)
        return result


class SudokuBoard:
    # Stores the numbers
    def __init__(self, fileName):
        inFile = open(fileName, "r")
        self.__grid = [[int(x) for x in inFile.readline().split()] for i in range(9)]
        inFile.close()

    def getValue(self, row, col):
        return self.__grid[row][col]

    def setValue(self, row, col, value):
        self.__grid[row][col] = value

    def areaSet(self, top, left, height, width):
        # Set of the numbers in a rectangle
        s = NumberSet()
        for i in range(top, top + height):
            for j in range(left, left + width):
                s.insert(self.getValue(i, j))
        return s

    def printBoard(self):
        # Prints the board
        for i in range(9):
            for j in range(9):
                print(self.getValue(i, j), end=" ")
            print()


class BoardChecker:
    # Makes sure the input follows the rules
    def checkArea(self, board, top, left, height, width):
        # Checks one rectangle
        found = NumberSet()
        for i in range(top, top + height):
            for j in range(left, left + width):
                value = board.getValue(i, j)
                if value > 9:
                    return False
                if value != 0 and found.contains(value):
                    return False
                found.insert(value)
        return True

    def checkBoard(self, board):
        # Rows and columns, then boxes
        for i in range(9):
            if not self.checkArea(board, i, 0, 1, 9) or not self.checkArea(board, 0, i, 9, 1):
                return False
        for top in range(0, 9, 3):
            for left in range(0, 9, 3):
                if not self.checkArea(board, top, left, 3, 3):
                    return False
        return True


class SudokuSolver:
    # Solves with backtracking
    def __init__(self, board):
        self.board = board

    def usedNumbers(self, row, col):
        # Everything this cell can see
        used = self.board.areaSet(row, 0, 1, 9)
        used = used.union(self.board.areaSet(0, col, 9, 1))
        used = used.union(self.board.areaSet(row // 3 * 3, col // 3 * 3, 3, 3))
        return used

    def solveBoard(self):
        # Recursive method
        for row in range(9):
            for col in range(9):
                if self.board.getValue(row, col) == 0:
                    used = self.usedNumbers(row, col)
                    for n in range(1, 10):
                        if not used.contains(n):
                            self.board.setValue(row, col, n)
                            if self.solveBoard():
                                return True
                            self.board.setValue(row, col, 0)
                    return False
        return True


def main():
    # Driver
    checker = BoardChecker()
    again = "Y"
    while again == "Y" or again == "YES":
        board = SudokuBoard(input("Please enter the file name: "))
        if not checker.checkBoard(board):
            print("The data is invalid!")
            board = SudokuBoard(input("Please enter the file name: "))
        solver = SudokuSolver(board)
        if solver.solveBoard():
            board.printBoard()
        else:
            print("No solution exists.")
        again = input("Would you like to continue (Y/N)? ").upper()


main()
