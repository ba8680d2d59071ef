"""
Sudoku Solver
Lab section 4
"""
from Stack import Stack
from SudokuBoard import SudokuBoard


class SudokuSolver:
    """
    Purpose: solves a board.
    """

    def __init__(self, board):
        self.__board = board

    def build_stack(self, row, col):
        """
        Returns: a stack of the legal values
        """
        stack = Stack(9)
        for value in range(1, 10):
            if self.__board.count_clashes(row, col, value) == 0:
                stack.push(value)
        return stack

    def solve(self):
        """
        Returns: True if solved
        """
        position = self.__board.get_next_open()
        if position == -1:
            return True
        row = position // 9
        col = position % 9
        stack = self.build_stack(row, col)
        while not stack.is_empty():
            self.__board.set_value(row, col, stack.pop())
            if self.solve():
                return True
            self.__board.set_value(row, col, 0)
        return False


class Driver:
    """
    Purpose: user interface.
    """

    def start(self):
        """
        Runs until the user quits.
        """
        done = False
        while not done:
            board = SudokuBoard()
            board.load(input("Please enter the path to a puzzle: "))
            if not board.validate():
                print("ERROR: the data is INVALID.")
                continue
            if SudokuSolver(board).solve():
                print(board.toString())
            else:
                print("This puzzle has NO SOLUTION.")
            reply = input("Would you like to continue (Y/N)? ").upper()
            if reply != "Y" and reply != "YES":
                done = True


if __name__ == "__main__":
    Driver().start()
