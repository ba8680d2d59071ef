class Cell:
    '''one square'''
    def __init__(self, row, col, value):
        self.row = row
        self.col = col
        self.value = value
        self.given = value != 0
        self.box = (row // 3) * 3 + col // 3

    def sees(self, other):
        '''same row, column or box'''
        if other is self:
            return False
        return self.row == other.row or self.col == other.col or self.box == other.box


class SudokuBoard:
    '''all of the squares'''
    def __init__(self, text):
        words = text.split()
        self.cells = [Cell(i // 9, i % 9, int(words[i])) for i in range(81)]

    def clash(self, cell, value):
        '''does another cell already have value'''
        for other in self.cells:
            if other.value == value and cell.sees(other):
                return True
        return False

    def good(self):
        '''checks the starting numbers'''
        for cell in self.cells:
            if cell.value > 9 or (cell.value > 0 and self.clash(cell, cell.value)):
                return False
        return True

    def display(self):
        for cell in self.cells:
            print(cell.value, end="\n" if cell.col == 8 else " ")


class Backtracker:
    '''finds the answer'''
    def __init__(self, board):
        self.board = board

    def go(self, index=0):
        '''solve from index on'''
        if index == 81:
            return True
        cell = self.board.cells[index]
        if cell.given:
            return self.go(index + 1)
        for value in range(cell.value + 1, 10):
            if not self.board.clash(cell, value):
                cell.value = value
                return self.go(index + 1)
        cell.value = 0
        return self.back(index - 1)

    def back(self, index):
        '''backtrack'''
        if index < 0:
            return False
        if self.board.cells[index].given:
            return self.back(index - 1)
        return self.go(index)


class Game:
    '''user interface'''
    def play(self):
        playing = True
        while playing:
            with open(input("Which file? ")) as f:
                board = SudokuBoard(f.read())
            if not board.good():
                print("Sorry, invalid board")
                continue
            if Backtracker(board).go():
                board.display()
            else:
                print("Sorry, no solution")
            playing = input("Play again? ").lower() in ("y", "yes")


Game().play()
