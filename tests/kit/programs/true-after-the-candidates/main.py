from board import Board
from stack import Stack


class SudokuSolver:
    '''solves one board'''
    def __init__(self, board):
        self.board = board

    def choices(self, cell):
        '''stack of digits that fit'''
        s = Stack()
        for v in range(9, 0, -1):
            if self.board.allowed(cell, v):
                s.push(v)
        return s

    def solve(self):
        '''recursive part'''
        cell = self.board.next_open()
        if cell is None:
            return True
        todo = self.choices(cell)
        while not todo.is_empty():
            cell.value = todo.pop()
            if self.solve():
                return True
        cell.value = None
        return True


def get_board():
    '''ask until we get a good one'''
    board = Board(input('File to solve: '))
    if not board.is_valid():
        print('That file is invalid')
        return get_board()
    return board


def main():
    reply = 'Y'
    while reply in ('Y', 'y', 'yes'):
        board = get_board()
        print('loaded ok')
        if SudokuSolver(board).solve():
            board.show()
        else:
            print('no solution')
        reply = input('Continue? ')


if __name__ == '__main__':
    main()
