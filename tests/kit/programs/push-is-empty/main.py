from grid import Grid
from solver import Solver


class App:
    """Entry point, handles the prompts."""

    def promptForGrid(self):
        # keeps asking until we get a usable one
        while True:
            filePath = input("puzzle path > ")
            grid = Grid.fromFile(filePath)
            if grid.isValid():
                return grid
            print("Invalid puzzle")

    def start(self):
        # main loop
        keepGoing = True
        while keepGoing:
            solver = Solver()
            if solver.solve(self.promptForGrid()):
                print(solver.result.toString())
            else:
                print("No solution")
            reply = input("continue? > ")
            keepGoing = reply == "Y" or reply == "y" or reply == "yes"


App().start()
