class Cell:
    '''A square that knows the three groups it belongs to.'''

    def __init__(self, row, column, box):
        self.value = 0
        self.row = row
        self.column = column
        self.box = box
        row.attach(self)
        column.attach(self)
        box.attach(self)

    def isEmpty(self):
        return self.value == 0

    def accepts(self, digit):
        '''A digit is a candidate if none of my groups has it.'''
        return not self.row.has(digit) and not self.column.has(digit) and not self.box.has(digit)

    def clear(self):
        self.value = 0


class Group:
    '''Nine cells: a row, a column or a box.'''

    def __init__(self):
        self.members = [None] * 9
        self.size = 0

    def attach(self, cell):
        '''Put a cell in the next free slot.'''
        self.members[self.size] = cell
        self.size += 1

    def has(self, digit):
        '''Does any member hold digit?'''
        for cell in self.members:
            if cell.value == digit:
                return True
        return False

    def isLegal(self):
        '''No repeats and nothing over nine.'''
        for i in range(9):
            a = self.members[i].value
            if a > 9:
                return False
            for j in range(i + 1, 9):
                if a != 0 and a == self.members[j].value:
                    return False
        return True


class Sudoku:
    '''Wires the cells and groups together.'''

    def __init__(self):
        self.rows = [Group() for i in range(9)]
        self.columns = [Group() for i in range(9)]
        self.boxes = [Group() for i in range(9)]
        self.cells = [[None] * 9 for i in range(9)]
        for y in range(9):
            for x in range(9):
                self.cells[y][x] = Cell(self.rows[y], self.columns[x], self.boxes[3 * (y // 3) + x // 3])

    def readFile(self, name):
        '''Copy the file's numbers into the cells.'''
        with open(name) as inFile:
            for y in range(9):
                for x, text in enumerate(inFile.readline().split()):
                    self.cells[y][x].value = int(text)

    def isLegal(self):
        '''Every group must be legal.'''
        for i in range(9):
            if not (self.rows[i].isLegal() and self.columns[i].isLegal() and self.boxes[i].isLegal()):
                return False
        return True

    def nextEmpty(self):
        '''First empty cell or None.'''
        for group in self.rows:
            for cell in group.members:
                if cell.isEmpty():
                    return cell
        return None


class Player:
    '''Solves a Sudoku by trial and error.'''

    def play(self, sudoku):
        '''Recursive backtracking.'''
        cell = sudoku.nextEmpty()
        if cell == None:
            return True
        for digit in range(1, 10):
            if cell.accepts(digit):
                cell.value = digit
                return self.play(sudoku)
        return False


class Console:
    '''All input and output.'''

    def show(self, sudoku):
        '''Print the rows.'''
        for line in sudoku.cells:
            for cell in line:
                print(cell.value, end=' ')
            print()

    def run(self):
        '''Do one puzzle, then start over if asked.'''
        sudoku = Sudoku()
        sudoku.readFile(input('Where is the puzzle? '))
        if not sudoku.isLegal():
            print('Sorry, invalid puzzle')
            self.run()
            return
        if Player().play(sudoku):
            self.show(sudoku)
        else:
            print('Sorry, no solution')
        if input('More? Y/N ') in ('Y', 'y', 'yes'):
            self.run()


if __name__ == '__main__':
    Console().run()
