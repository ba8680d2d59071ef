# main.py
from Board import Board

# Solves a Board
class Solver:
    def __init__(self, board):
        self.board = board

    # Returns: True if the board can be finished from (row, col) on
    def solveFrom(self, row, col):
        if col == 9:
            row += 1
            col = 0
        if row == 9:
            return True
        if self.board.getCell(row, col) != 0:
            return self.solveFrom(row, col + 1)
        for d in self.board.getCandidates(row, col):
            self.board.setCell(row, col, d)
            if self.solveFrom(row, col + 1):
                return True
            self.board.setCell(row, col, 0)
        return False

# Runs the program
class Driver:
    # Keeps asking until it gets a good puzzle
    def getBoard(self):
        while True:
            board = Board()
            board.load(input('Please enter a file path: '))
            if board.validate():
                return board
            print('Error: invalid puzzle.')

    def run(self):
        response = 'Y'
        while response == 'Y' or response == 'YES':
            board = self.getBoard()
            if Solver(board).solveFrom(0, 0):
                board.printOut()
            else:
                print('The puzzle has no solution.')
            response = input('Continue (Y/N)? ').upper()

Driver().run()
