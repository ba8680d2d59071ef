from SudokuBoard import SudokuBoard
from SudokuRules import SudokuRules


# Class: SudokuSolver
# Purpose: recursion
class SudokuSolver:
    def __init__(self, board, rules):
        self.board = board
        self.rules = rules

    # solves starting at y, x
    def solveFrom(self, y, x):
        if (x == 9):
            x = 0
            y = y + 1
        if (y == 9):
            return True
        if (self.board.getNum(y, x) != 0):
            return self.solveFrom(y, x + 1)
        n = 1
        while (n <= 9):
            if (self.rules.canPlace(y, x, n)):
                self.board.setNum(y, x, n)
                if (self.solveFrom(y, x + 1) == True):
                    return True
                self.board.setNum(y, x, 0)
            n = n + 1
        return False


# Class: Driver
# Purpose: runs the program
class Driver:
    def start(self):
        running = True
        while (running):
            board = SudokuBoard()
            rules = SudokuRules(board)
            path = input("Please enter the path of the puzzle: ")
            board.readFile(path)
            while (rules.checkBoard() == False):
                print("Error: invalid data.")
                path = input("Please enter another path: ")
            solver = SudokuSolver(board, rules)
            if (solver.solveFrom(0, 0)):
                print(board.toString())
            else:
                print("No solution exists.")
            choice = input("Would you like to continue (Y/N)? ")
            if (choice != "Y" and choice != "y" and choice != "yes"):
                running = False


Driver().start()
