from board import SudokuBord


# does the backtracking
class SudokuSolver:
    # first empty cell as a number 0-80, or -1
    def findEmpty(self, board):
        for pos in range(81):
            if board.getValue(pos // 9, pos % 9) == 0:
                return pos
        return -1

    # recursive solve
    def solveBoard(self, board):
        pos = self.findEmpty(board)
        if pos == -1:
            return True
        r = pos // 9
        c = pos % 9
        choices = board.getCandidates(r, c)
        while not choices.isEmpty():
            board.setValue(r, c, choices.pop())
            if self.solveBoard(board):
                return True
            board.setValue(r, c, 0)
        return False


# input and output
class UserInterface:
    # prints with lines between the boxes
    def printBoard(self, board):
        for r in range(9):
            if r == 3 or r == 6:
                print("------+-------+------")
            text = ""
            for c in range(9):
                if c == 3 or c == 6:
                    text += "| "
                text += str(board.getValue(r, c)) + " "
            print(text)

    # main loop
    def start(self):
        keepGoing = True
        while keepGoing:
            board = SudokuBoard()
            board.loadFile(input("Enter the file path: "))
            if board.isLegal():
                solver = SudokuSolver()
                if solver.solveBoard(board):
                    self.printBoard(board)
                else:
                    print("No solution!")
                reply = input("Another one? (Y/N) ")
                keepGoing = reply == "Y" or reply == "y" or reply == "yes"
            else:
                print("Invalid puzzle!")


UserInterface().start()
