class Cell:
    '''one square, None when it is open'''
    def __init__(self, row, col, value):
        self.row = row
        self.col = col
        self.box = row // 3 * 3 + col // 3
        self.value = value if value != 0 else None

    def sees(self, other):
        '''same row, column or box'''
        if other is self:
            return False
        return self.row == other.row or self.col == other.col or self.box == other.box


class Board:
    '''all the cells'''
    def __init__(self, filename):
        with open(filename) as fh:
            words = fh.read().split()
        self.cells = [Cell(i // 9, i % 9, int(words[i])) for i in range(81)]

    def next_open(self):
        for cell in self.cells:
            if cell.value is None:
                return cell
        return None

    def allowed(self, cell, value):
        '''no neighbour has value'''
        for other in self.cells:
            if other.value == value and cell.sees(other):
                return False
        return True

    def is_valid(self):
        '''check the clues'''
        for cell in self.cells:
            if cell.value is not None:
                if cell.value > 9 or not self.allowed(cell, cell.value):
                    return False
        return True

    def show(self):
        for cell in self.cells:
            print(cell.value, end=' ')
            if cell.col == 8:
                print()
