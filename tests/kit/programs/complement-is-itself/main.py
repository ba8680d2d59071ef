from model import Grid


class SudokuSolver:
    '''Depth first search'''

    def search(self, grid):
        '''Fills the grid in if it can'''
        cell = grid.firstEmpty()
        if cell is None:
            return True
        possible = grid.candidates(cell)
        for n in range(1, 10):
            if possible.contains(n):
                cell.setValue(n)
                if self.search(grid):
                    return True
                cell.setValue(0)
        return False


class SudokuApp:
    '''User interface'''

    def askForGrid(self):
        '''Keeps asking until the puzzle is a good one'''
        while True:
            with open(input("Path to puzzle: ")) as file:
                grid = Grid(file.read())
            if grid.isOk():
                return grid
            print("Sorry, that one is invalid.")

    def start(self):
        '''Main loop'''
        while True:
            grid = self.askForGrid()
            if SudokuSolver().search(grid):
                print(grid)
            else:
                print("This puzzle has no solution.")
            if input("Keep going? ") not in ("Y", "y", "yes"):
                break


if __name__ == "__main__":
    SudokuApp().start()
