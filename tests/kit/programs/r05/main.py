# CS2 Sudoku
# Rows and columns are numbered 1 to 9 like on paper. Index 0 is not used.


class Table:
    """The numbers."""

    def __init__(self, fileName):
        """Reads the file."""
        self.a = [[0 for c in range(10)] for r in range(10)]
        inFile = open(fileName, "r")
        for r in range(1, 10):
            c = 1
            for piece in inFile.readline().split():
                self.a[r][c] = int(piece)
                c = c + 1
        inFile.close()

    def get(self, r, c):
        return self.a[r][c]

    def set(self, r, c, n):
        self.a[r][c] = n

    def printOut(self):
        """Prints with lines between the boxes."""
        for r in range(1, 10):
            line = ""
            for c in range(1, 10):
                line = line + " " + str(self.get(r, c))
                if c == 3 or c == 6:
                    line = line + " |"
            print(line)
            if r == 3 or r == 6:
                print("-------+-------+------")


class Referee:
    """Knows the rules."""

    def __init__(self, table):
        self.table = table

    def isSafe(self, r, c, n):
        """Could n go in the empty square r, c?"""
        for k in range(1, 10):
            if self.table.get(r, k) == n or self.table.get(k, c) == n:
                return False
        r0 = (r - 1) // 3 * 3 + 1
        c0 = (c - 1) // 3 * 3 + 1
        for i in range(3):
            for j in range(3):
                if self.table.get(r0 + i, c0 + j) == n:
                    return False
        return True

    def startIsOk(self):
        """Lifts out each given and sees if it can go back."""
        for r in range(1, 10):
            for c in range(1, 10):
                n = self.table.get(r, c)
                if n != 0:
                    self.table.set(r, c, 0)
                    ok = n <= 9 and self.isSafe(r, c, n)
                    self.table.set(r, c, n)
                    if not ok:
                        return False
        return True


class Player:
    """Fills in the table."""

    def __init__(self, table, referee):
        self.table = table
        self.referee = referee

    def fill(self, r, c):
        """Fills everything from r, c onward."""
        if c == 10:
            r = r + 1
            c = 1
        if r == 10:
            return True
        if self.table.get(r, c) != 0:
            return self.fill(r, c + 1)
        for n in range(1, 10):
            if self.referee.isSafe(r, c, n):
                self.table.set(r, c, n)
                if self.fill(r, c + 1):
                    return True
                self.table.set(r, c, 0)
        return False


def main():
    """Main loop."""
    print("Welcome to my Sudoku solver")
    going = True
    while going:
        table = Table(input("Please type the file name: "))
        referee = Referee(table)
        if referee.startIsOk() == False:
            print("This puzzle is INVALID")
        else:
            if Player(table, referee).fill(1, 1):
                table.printOut()
            else:
                print("This puzzle has NO SOLUTION")
            ans = input("Would you like to continue (Y/N)? ")
            going = ans.upper() == "Y" or ans.upper() == "YES"
    print("Goodbye")


main()
