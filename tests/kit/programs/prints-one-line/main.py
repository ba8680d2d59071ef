# CS 2 sudoku lab
# the board is one long list of 81, spot = row*9 + col

# my version of a list since we cant use append
class ArrayList:
    def __init__(self):
        self.arr = [None] * 4
        self.n = 0

    # adds to the end
    def addItem(self, x):
        if self.n == len(self.arr):
            self.makeBigger()
        self.arr[self.n] = x
        self.n = self.n + 1

    # doubles the room
    def makeBigger(self):
        newArr = [None] * (len(self.arr) * 2)
        for i in range(self.n - 1):
            newArr[i] = self.arr[i]
        self.arr = newArr

    def getItem(self, i):
        if i < 0 or i >= self.n:
            raise IndexError("bad index")
        return self.arr[i]

    # where x is, -1 if its not in here
    def indexOf(self, x):
        for i in range(self.n):
            if self.arr[i] == x:
                return i
        return -1

    def length(self):
        return self.n


# holds the numbers
class GameBoard:
    def __init__(self):
        self.nums = [0] * 81

    # reads the file in
    def loadFile(self, fileName):
        myFile = open(fileName, "r")
        spot = 0
        for line in myFile:
            for word in line.split():
                self.nums[spot] = int(word)
                spot = spot + 1
        myFile.close()

    # all the numbers that this spot can see (not itself)
    def getNeighbors(self, spot):
        row = spot // 9
        col = spot % 9
        found = ArrayList()
        for other in range(81):
            if other != spot and self.nums[other] != 0:
                row2 = other // 9
                col2 = other % 9
                sameBox = row // 3 == row2 // 3 and col // 3 == col2 // 3
                if row == row2 or col == col2 or sameBox:
                    found.addItem(self.nums[other])
        return found

    def printBoard(self):
        for spot in range(81):
            print(self.nums[spot], end=" ")
            if spot % 9 == 9:
                print()


# checks the file is ok
class BoardChecker:
    def isGood(self, board):
        for spot in range(81):
            num = board.nums[spot]
            if num != 0 and board.getNeighbors(spot).indexOf(num) != -1:
                return False
        return True


# does the backtracking
class BoardSolver:
    # numbers that can go in a spot
    def getCandidates(self, board, spot):
        taken = board.getNeighbors(spot)
        cands = ArrayList()
        for num in range(1, 10):
            if taken.indexOf(num) == -1:
                cands.addItem(num)
        return cands

    # recursive part
    def solveIt(self, board):
        spot = 0
        while spot < 81 and board.nums[spot] != 0:
            spot = spot + 1
        if spot == 81:
            return True
        cands = self.getCandidates(board, spot)
        for i in range(cands.length()):
            board.nums[spot] = cands.getItem(i)
            if self.solveIt(board) == True:
                return True
            board.nums[spot] = 0
        return False


def main():
    keepGoing = True
    while keepGoing:
        board = GameBoard()
        board.loadFile(input("Enter the file name: "))
        if BoardChecker().isGood(board) == False:
            print("Invalid board, try again")
        else:
            if BoardSolver().solveIt(board):
                board.printBoard()
            else:
                print("No solution")
            ans = input("Keep going? (Y/N) ")
            keepGoing = ans == "Y" or ans == "y" or ans == "yes"


main()
