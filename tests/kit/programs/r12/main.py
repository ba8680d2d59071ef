# sudoku lab
# i keep the numbers as strings because thats how they come out of the file


# file and screen stuff
class Files:
    # reads the board
    @staticmethod
    def getBoard(name):
        b = [["0"] * 9 for i in range(9)]
        f = open(name)
        k = 0
        for w in f.read().split():
            b[k // 9][k % 9] = w
            k += 1
        f.close()
        return b

    # prints the board
    @staticmethod
    def showBoard(b):
        for i in range(9):
            print("Row " + "ABCDEFGHI"[i] + ": " + " ".join(b[i]))


# gets parts of the board as strings
class Parts:
    @staticmethod
    def row(b, i):
        return "".join(b[i])

    @staticmethod
    def col(b, j):
        s = ""
        for i in range(9):
            s += b[i][j]
        return s

    # first index of the box that n is in
    @staticmethod
    def corner(n):
        if n < 3:
            return 0
        elif n < 6:
            return 3
        else:
            return 6

    # the box around i,j
    @staticmethod
    def box(b, i, j):
        s = ""
        for x in range(3):
            for y in range(3):
                s += b[Parts.corner(i) + x][Parts.corner(j) + y]
        return s


# checks the board at the start
class Tester:
    # true if a digit is there twice
    @staticmethod
    def twice(s):
        for d in "123456789":
            if s.count(d) > 1:
                return True
        return False

    # true if the board is fine
    @staticmethod
    def good(b):
        for i in range(9):
            for j in range(9):
                if int(b[i][j]) > 9:
                    return False
                if Tester.twice(Parts.row(b, i)) or Tester.twice(Parts.col(b, j)):
                    return False
                if Tester.twice(Parts.box(b, i, j)):
                    return False
        return True


# the recursion
class Guesser:
    # string of digits that could go at i,j
    @staticmethod
    def possible(b, i, j):
        left = "123456789"
        for d in Parts.row(b, i) + Parts.col(b, j) + Parts.box(b, i, j):
            left = left.replace(d, "")
        return left

    # fills in b
    @staticmethod
    def guess(b):
        for i in range(9):
            for j in range(9):
                if b[i][j] == "0":
                    for d in Guesser.possible(b, i, j):
                        b[i][j] = d
                        if Guesser.guess(b):
                            return True
                        b[i][j] = "0"
                    return False
        return True


again = "y"
while again == "y" or again == "yes":
    board = Files.getBoard(input("enter file "))
    if not Tester.good(board):
        print("invalid")
        continue
    if Guesser.guess(board):
        Files.showBoard(board)
    else:
        print("no solution")
    again = input("continue? ").lower()
