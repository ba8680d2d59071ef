from arraylist import ArrayList


class Cell:
    '''one square'''

    def __init__(self, row, col, value):
        self.row = row
        self.col = col
        self.box = (row // 3) * 3 + col // 3
        self.value = value

    def sees(self, other):
        '''True if the two squares cant be the same number'''
        if other is self:
            return False
        return self.row == other.row or self.col == other.col or self.box == other.box


class Board:
    '''all 81 squares'''

    def __init__(self):
        self.cells = ArrayList()

    def load(self, path):
        '''read the file'''
        with open(path) as f:
            for r in range(9):
                parts = f.readline().split()
                for c in range(9):
                    self.cells.push_back(Cell(r, c, int(parts[c])))

    def valid(self):
        '''compare every pair'''
        for a in self.cells:
            if a.value > 9:
                return False
            if a.value != 0:
                for b in self.cells:
                    if a.value == b.value and a.sees(b):
                        return False
        return True

    def display(self):
        for cell in self.cells:
            print(cell.value, end="\n" if cell.col == 8 else " ")


class Solver:
    '''backtracking'''

    def __init__(self, board):
        self.board = board

    def next_empty(self):
        for cell in self.board.cells:
            if cell.value == 0:
                return cell
        return None

    def options(self, cell):
        '''start with 1-9 and cross out'''
        left = ArrayList()
        for d in range(1, 10):
            left.push_back(d)
        for other in self.board.cells:
            if other.value != 0 and cell.sees(other):
                left.erase(other.value)
        return left

    def solve(self):
        '''returns True when the board is full'''
        cell = self.next_empty()
        if cell is None:
            return True
        for d in self.options(cell):
            cell.value = d
            if self.solve():
                return True
            cell.value = 0
        return False


class Game:
    '''the questions'''

    def get_board(self):
        '''keeps asking until the puzzle is ok'''
        board = Board()
        while True:
            board.load(input("Enter file name: "))
            if board.valid():
                return board
            print("INVALID DATA")

    def play(self):
        going = True
        while going:
            board = self.get_board()
            if Solver(board).solve():
                board.display()
            else:
                print("NO SOLUTION")
            reply = input("Keep going? ").lower()
            going = reply == "y" or reply == "yes"


if __name__ == "__main__":
    Game().play()
