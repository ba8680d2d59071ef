# Lab 6 - Sudoku
from puzzle import Puzzle
from solver import Solver

# runs the program
def main():
    keepGoing = True
    while keepGoing:
        puzzle = Puzzle()
        puzzle.readFile(input("Enter the path to the puzzle: "))
        while not puzzle.isLegal():
            print("Invalid puzzle, try a different one")
            puzzle.readFile(input("Enter the path to the puzzle: "))
        solver = Solver(puzzle)
        if solver.search():
            print(puzzle)
        else:
            print("No solution found")
        reply = input("Do you want to continue? ")
        keepGoing = reply.lower() == "y" or reply.lower() == "yes"
    print("Goodbye!")

main()
