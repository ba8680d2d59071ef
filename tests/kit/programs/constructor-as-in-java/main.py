class MyArrayList:
    """my list"""

    def MyArrayList(self):
        self.arr = [0] * 9
        self.size = 0

    def add(self, x):
        self.arr[self.size] = x
        self.size += 1

    def contains(self, x):
        for i in range(self.size):
            if self.arr[i] == x:
                return True
        return False


class Board:
    """the board"""

    def read(self, path):
        """reads it in"""
        f = open(path)
        self.grid = [[int(s) for s in f.readline().split()] for i in range(9)]

    def show(self):
        for row in self.grid:
            print(*row)


class Checker:
    """checks for repeats"""

    def checkRows(self, board):
        """keeps saying no attribute size?? emailed you about it"""
        for row in board.grid:
            seen = MyArrayList()
            for x in row:
                if x > 9 or (x != 0 and seen.contains(x)):
                    return False
                seen.add(x)
        return True

    def checkCols(self, board):
        return True

    def checkBoxes(self, board):
        return True


class Solver:
    """will do when the list works"""

    def solve(self, board):
        pass


board = Board()
board.read(input("Path: "))
board.show()
c = Checker()
if c.checkRows(board) and c.checkCols(board) and c.checkBoxes(board):
    Solver().solve(board)
else:
    print("invalid")
