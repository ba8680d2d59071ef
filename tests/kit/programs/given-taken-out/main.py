#reads the file
class FileReader:
    def readIt(self, fileName): #makes 2d array
        arr = [[0 for x in range(9)] for y in range(9)]
        f = open(fileName)
        for y in range(9):
            x = 0
            for n in f.readline().split():
                arr[y][x] = int(n)
                x = x + 1
        return arr
#the rules
class Checker:
    def canGo(self, arr, y, x, n): #true if n fits
        for i in range(9):
            if arr[y][i] == n or arr[x][i] == n:
                return False
        for i in range(y - y % 3, y - y % 3 + 3):
            for j in range(x - x % 3, x - x % 3 + 3):
                if arr[i][j] == n:
                    return False
        return True
    def isGood(self, arr): #take each out and test it
        for y in range(9):
            for x in range(9):
                n = arr[y][x]
                arr[y][x] = 0
                if n != 0 and (n > 9 or self.canGo(arr, y, x, n) == False):
                    return False
                arr[y][x] = n
        return True
#solves it
class SudokuSolver:
    def solveIt(self, arr, y, x):
        if x == 9:
            x = 0
            y = y + 1
        if y == 9:
            return True
        if arr[y][x] != 0:
            return self.solveIt(arr, y, x + 1)
        for n in range(1, 10):
            if Checker().canGo(arr, y, x, n):
                arr[y][x] = n
                if self.solveIt(arr, y, x + 1) == True:
                    return True
                arr[y][x] = 0
        return False
keepGoing = True
while keepGoing:
    arr = FileReader().readIt(input("enter file name "))
    if Checker().isGood(arr) == False:
        print("invalid board!")
    else:
        if SudokuSolver().solveIt(arr, 0, 0):
            for row in arr:
                print(row)
        else:
            print("no solution!")
        ans = input("go again? ")
        keepGoing = ans == "Y" or ans == "y" or ans == "yes"
