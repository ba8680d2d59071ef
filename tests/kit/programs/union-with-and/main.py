# CS 2 - sudoku lab
# section 004

# set of numbers 1-9 using true/false
class NumSet:
    def __init__(self):
        self.inSet = [False] * 10

    # put a number in
    def add(self, n):
        self.inSet[n] = True

    # is it in there
    def contains(self, n):
        return self.inSet[n]

    # empty it out
    def clear(self):
        for i in range(1, 10):
            self.inSet[i] = False

    # new set with everything from both
    def union(self, other):
        both = NumSet()
        for i in range(1, 10):
            if self.contains(i) and other.contains(i):
                both.add(i)
        return both


# holds the numbers
class GameBoard:
    def __init__(self):
        self.nums = [[0 for x in range(9)] for y in range(9)]

    # reads the file
    def loadFile(self, fileName):
        f = open(fileName, "r")
        y = 0
        for line in f:
            x = 0
            for piece in line.split():
                self.nums[y][x] = int(piece)
                x = x + 1
            y = y + 1
        f.close()

    def rowSet(self, y):
        s = NumSet()
        for x in range(9):
            s.add(self.nums[y][x])
        return s

    def colSet(self, x):
        s = NumSet()
        for y in range(9):
            s.add(self.nums[y][x])
        return s

    # numbers in the 3x3
    def boxSet(self, y, x):
        s = NumSet()
        startY = (y // 3) * 3
        startX = (x // 3) * 3
        for i in range(3):
            for j in range(3):
                s.add(self.nums[startY + i][startX + j])
        return s

    # prints it
    def printBoard(self):
        for y in range(9):
            for x in range(9):
                print(self.nums[y][x], end=" ")
            print()


# makes sure the file is ok
class BoardChecker:
    def __init__(self, board):
        self.board = board
        self.seen = NumSet()

    # false if n is too big or we had it already
    def look(self, n):
        if n > 9:
            return False
        if n != 0 and self.seen.contains(n):
            return False
        self.seen.add(n)
        return True

    # rows then cols then boxes
    def checkAll(self):
        nums = self.board.nums
        for y in range(9):
            self.seen.clear()
            for x in range(9):
                if not self.look(nums[y][x]):
                    return False
        for x in range(9):
            self.seen.clear()
            for y in range(9):
                if not self.look(nums[y][x]):
                    return False
        for b in range(9):
            self.seen.clear()
            for k in range(9):
                if not self.look(nums[b // 3 * 3 + k // 3][b % 3 * 3 + k % 3]):
                    return False
        return True


# does the backtracking
class BoardSolver:
    def __init__(self, board):
        self.board = board

    # recursive
    def solveIt(self):
        b = self.board
        for y in range(9):
            for x in range(9):
                if b.nums[y][x] == 0:
                    used = b.rowSet(y).union(b.colSet(x)).union(b.boxSet(y, x))
                    for n in range(1, 10):
                        if not used.contains(n):
                            b.nums[y][x] = n
                            if self.solveIt():
                                return True
                            b.nums[y][x] = 0
                    return False
        return True


def main():
    keepGoing = True
    while keepGoing:
        board = GameBoard()
        board.loadFile(input("Enter the file name: "))
        if BoardChecker(board).checkAll() == False:
            print("INVALID board!")
        else:
            if BoardSolver(board).solveIt():
                board.printBoard()
            else:
                print("No solution!")
            again = input("Do another? ").lower()
            keepGoing = again == "y" or again == "yes"


main()
