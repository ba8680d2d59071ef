#sudoku assignment
import copy

#reads the file
class FileStuff:
    #gives back a 2d array
    @staticmethod
    def read(p):
        arr = [[0]*9 for i in range(9)]
        f = open(p)
        n = 0
        for line in f:
            for w in line.split():
                arr[n//9][n%9] = int(w)
                n = n+1
        f.close()
        return arr

    #prints a 2d array
    @staticmethod
    def write(arr):
        for i in range(9):
            s = ""
            for j in range(9):
                s = s + " " + str(arr[i][j])
            print(s)

#counts how often a number shows up
class Count:
    @staticmethod
    def inRow(arr, i, n):
        t = 0
        for j in range(9):
            if arr[i][j] == n:
                t += 1
        return t

    @staticmethod
    def inCol(arr, j, n):
        t = 0
        for i in range(9):
            if arr[i][j] == n:
                t += 1
        return t

    #find which square first
    @staticmethod
    def inSquare(arr, i, j, n):
        if i < 3:
            a = 0
        elif i < 6:
            a = 3
        else:
            a = 6
        if j < 3:
            b = 0
        elif j < 6:
            b = 3
        else:
            b = 6
        t = 0
        for x in range(a, a+3):
            for y in range(b, b+3):
                if arr[x][y] == n:
                    t += 1
        return t

#the actual sudoku part
class Game:
    #checks the starting numbers
    @staticmethod
    def good(arr):
        for i in range(9):
            for j in range(9):
                n = arr[i][j]
                if n > 9:
                    return False
                if n > 0:
                    if Count.inRow(arr,i,n) > 1 or Count.inCol(arr,j,n) > 1 or Count.inSquare(arr,i,j,n) > 1:
                        return False
        return True

    #backtracking, prints the board when it is full
    @staticmethod
    def go(arr):
        for i in range(9):
            for j in range(9):
                if arr[i][j] == 0:
                    for n in range(1,10):
                        if Count.inRow(arr,i,n) + Count.inCol(arr,j,n) + Count.inSquare(arr,i,j,n) == 0:
                            arr2 = copy.deepcopy(arr)
                            arr2[i][j] = n
                            if Game.go(arr2) == True:
                                return True
                    return False
        FileStuff.write(arr)
        return True

done = False
while done == False:
    p = input("type the file path ")
    arr = FileStuff.read(p)
    if Game.good(arr) == False:
        print("invalid!!")
    else:
        if Game.go(arr) == False:
            print("no solution :(")
        c = input("do you want to continue ")
        if c == "Y" or c == "y" or c == "yes":
            done = False
        else:
            done = True
