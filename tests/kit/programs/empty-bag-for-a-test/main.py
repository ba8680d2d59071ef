from helpers import *

# does the checking and the solving
class Game:
    def __init__(self, table):
        self.table = table
        self.row = 0
        self.col = 0

    # check the file was ok
    def legal(self):
        # TODO
        return True

    # look for a zero
    def findzero(self):
        for row in range(9):
            for col in range(9):
                if self.table.t[row][col] == "0":
                    self.row = row
                    self.col = col
                    return True
        return False

    # backtracking
    def solve(self):
        if not self.findzero():
            return True
        row = self.row
        col = self.col
        seen = self.table.around(row, col)
        for v in "123456789":
            if seen.has(v):
                continue
            self.table.t[row][col] = v
            if self.solve():
                return True
            self.table.t[row][col] = "0"
        return False

# start here
def start():
    table = Table(input("File please: "))
    game = Game(table)
    if not game.legal():
        print("Invalid!!")
        start()
        return
    if game.solve():
        table.dump()
    else:
        print("No solution!!")
    ans = input("Continue? Y/N ")
    if ans in ("Y", "y", "yes"):
        start()

start()
