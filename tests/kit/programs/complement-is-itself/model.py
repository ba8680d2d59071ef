from numberset import NumberSet


class Cell:
    '''One square'''

    def __init__(self, row, col, value):
        self.row = row
        self.col = col
        self.__value = value

    def getValue(self):
        return self.__value

    def setValue(self, value):
        self.__value = value

    def isEmpty(self):
        return self.__value == 0


class Group:
    '''Nine cells: a row, a column or a box'''

    def __init__(self, cells):
        self.cells = cells

    def used(self):
        '''The numbers written in this group'''
        numbers = NumberSet()
        for cell in self.cells:
            if not cell.isEmpty():
                numbers.add(cell.getValue())
        return numbers

    def isOk(self):
        '''No repeats and nothing over 9'''
        numbers = NumberSet()
        for cell in self.cells:
            if cell.isEmpty():
                continue
            if cell.getValue() > 9 or numbers.contains(cell.getValue()):
                return False
            numbers.add(cell.getValue())
        return True


class Grid:
    '''81 cells and the groups they belong to'''

    def __init__(self, text):
        words = text.split()
        self.cells = [Cell(i // 9, i % 9, int(words[i])) for i in range(81)]
        self.rows = [Group([x for x in self.cells if x.row == n]) for n in range(9)]
        self.cols = [Group([x for x in self.cells if x.col == n]) for n in range(9)]
        self.boxes = [Group([x for x in self.cells if self.boxOf(x) == n]) for n in range(9)]

    def boxOf(self, cell):
        '''Boxes are numbered 0-8 left to right'''
        return cell.row // 3 * 3 + cell.col // 3

    def isOk(self):
        '''Checks every group'''
        for n in range(9):
            if not (self.rows[n].isOk() and self.cols[n].isOk() and self.boxes[n].isOk()):
                return False
        return True

    def firstEmpty(self):
        '''None when the grid is full'''
        for cell in self.cells:
            if cell.isEmpty():
                return cell
        return None

    def candidates(self, cell):
        '''Numbers not used by the three groups of the cell'''
        used = self.rows[cell.row].used()
        used.union(self.cols[cell.col].used())
        used = used.union(self.boxes[self.boxOf(cell)].used())
        return used.complement()

    def __str__(self):
        s = ""
        for group in self.rows:
            s += " ".join(str(x.getValue()) for x in group.cells) + "\n"
        return s
