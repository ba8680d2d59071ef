class Cell:
    '''One square, which knows where it is.'''

    def __init__(self, row, col, value):
        self.row = row
        self.col = col
        self.box = 3 * (row // 3) + col // 3
        self.value = value

    def is_open(self):
        return self.value == 0

    def sees(self, other):
        '''Do two different cells share a row, column or box?'''
        return self.row == other.row or self.col == other.col or self.box == other.box


class Table:
    '''All 81 cells in reading order.'''

    def __init__(self, filename):
        with open(filename) as f:
            words = f.read().split()
        self.cells = [Cell(k // 9, k % 9, int(words[k])) for k in range(81)]

    def clash(self, cell, value):
        '''Does a neighbour hold this value?'''
        for other in self.cells:
            if other.value == value and cell.sees(other):
                return True
        return False

    def is_legal(self):
        for cell in self.cells:
            if cell.value > 9:
                return False
            if not cell.is_open() and self.clash(cell, cell.value):
                return False
        return True

    def next_open(self):
        for cell in self.cells:
            if cell.is_open():
                return cell
        return None
