from arraylist import ArrayList


class Cell:
    '''One square of the puzzle'''

    def __init__(self, row, col, value):
        self.row = row
        self.col = col
        self.box = 3 * (row // 3) + col // 3
        self.value = value

    def sees(self, other):
        '''True if the two cells share a row, column or box'''
        if other is self:
            return False
        return self.row == other.row or self.col == other.col or self.box == other.box


class Grid:
    '''All 81 cells in reading order'''

    def __init__(self, filename):
        self.cells = ArrayList()
        with open(filename) as file:
            for i, token in enumerate(file.read().split()):
                self.cells.append(Cell(i // 9, i % 9, int(token)))

    def next_blank(self):
        '''First cell that holds 0'''
        for cell in self.cells:
            if cell.value == 0:
                return cell
        return None

    def visible_from(self, cell):
        '''Different digits that cell can see'''
        digits = ArrayList()
        for other in self.cells:
            if other.value != 0 and cell.sees(other) and other.value not in digits:
                digits.append(other.value)
        return digits

    def is_valid(self):
        '''No big numbers and no repeats'''
        for cell in self.cells:
            if cell.value > 9 or cell.value in self.visible_from(cell):
                return False
        return True

    def __str__(self):
        text = ""
        for cell in self.cells:
            text += str(cell.value)
            text += "\n" if cell.col == 8 else " "
        return text


class Backtracker:
    '''Solves a grid'''

    def possible(self, grid, cell):
        '''Candidates for cell'''
        blocked = grid.visible_from(cell)
        free = ArrayList()
        for d in range(1, 10):
            if d not in blocked:
                free.append(d)
        return free

    def search(self, grid):
        '''Depth first search'''
        cell = grid.next_blank()
        if cell is None:
            return True
        for d in self.possible(grid, cell):
            cell.value = d
            if self.search(grid):
                return True
        cell.value = 0
        return False


class Console:
    '''The user interface'''

    def start(self):
        while True:
            grid = Grid(input("Path to puzzle> "))
            while not grid.is_valid():
                print("Invalid puzzle, pick another")
                grid = Grid(input("Path to puzzle> "))
            if Backtracker().search(grid):
                print(grid)
            else:
                print("This one has no solution")
            if input("Continue> ").upper() not in ("Y", "YES"):
                return


if __name__ == "__main__":
    Console().start()
