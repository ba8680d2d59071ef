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
        '''same as the maze lab'''
        path = Stack()
        cell = self.board.next_open()
        todo = None
        while cell is not None:
            if todo is None:
                todo = self.choices(cell)
            if todo.is_empty():
                cell.value = None
                if path.is_empty():
                    return False
                cell, todo = path.pop()
            else:
                cell.value = todo.pop()
                path.push((cell, todo))
                cell = self.board.next_open()
                todo = None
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
