# CS 162 Sudoku Lab
from Board import Board
from Solver import Solver
from Validator import Validator


class Main:
    """Driver class."""

    @staticmethod
    def main():
        running = True
        while running:
            board = Board()
            board.load(input("Enter the puzzle file: "))
            if not Validator().isValid(board):
                print("That puzzle is invalid.")
                continue
            if Solver(board).solve():
                print(board.toString())
            else:
                print("There is no solution.")
            answer = input("Continue? (Y/N): ")
            running = answer == "Y" or answer == "y" or answer == "yes"


Main.main()
