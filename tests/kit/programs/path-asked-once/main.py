from structures import RingQueue

SIZE = 9

class BadPuzzle(Exception):
    '''raised for a puzzle that breaks the rules'''

class Board:
    '''stores the numbers'''
    def __init__(self):
        self.data = [[0] * SIZE for i in range(SIZE)]

    def get(self, row, col):
        return self.data[row][col]

    def put(self, row, col, num):
        self.data[row][col] = num

    def fits(self, row, col, num):
        '''True if num is not in the row, column or box'''
        for i in range(SIZE):
            if self.get(row, i) == num or self.get(i, col) == num:
                return False
        r0 = 3 * (row // 3)
        c0 = 3 * (col // 3)
        for i in range(3):
            for j in range(3):
                if self.get(r0 + i, c0 + j) == num:
                    return False
        return True

    def printBoard(self):
        '''prints with rules between the boxes'''
        for row in range(SIZE):
            if row == 3 or row == 6:
                print('------+-------+------')
            print('%d %d %d | %d %d %d | %d %d %d' % tuple(self.data[row]))

class Loader:
    '''reads and checks a file'''
    def load(self, name):
        board = Board()
        with open(name) as f:
            for row in range(SIZE):
                parts = f.readline().split()
                for col in range(SIZE):
                    num = int(parts[col])
                    if num > SIZE:
                        raise BadPuzzle('value too large')
                    if num != 0 and not board.fits(row, col, num):
                        raise BadPuzzle('repeated value')
                    board.put(row, col, num)
        return board

class Solver:
    '''recursive backtracking'''
    def __init__(self, board):
        self.board = board

    def choices(self, row, col):
        '''queue of the candidates'''
        q = RingQueue(SIZE)
        for num in range(1, SIZE + 1):
            if self.board.fits(row, col, num):
                q.enqueue(num)
        return q

    def solve(self, row, col):
        '''fills everything from row, col on'''
        if col == SIZE:
            row += 1
            col = 0
        if row == SIZE:
            return True
        if self.board.get(row, col) != 0:
            return self.solve(row, col + 1)
        q = self.choices(row, col)
        while len(q) > 0:
            self.board.put(row, col, q.dequeue())
            if self.solve(row, col + 1):
                return True
            self.board.put(row, col, 0)
        return False

class Game:
    '''the dialogue'''
    def play(self):
        done = False
        name = input('File name: ')
        while not done:
            try:
                board = Loader().load(name)
            except BadPuzzle as e:
                print('Invalid:', e)
                continue
            if Solver(board).solve(0, 0):
                board.printBoard()
            else:
                print('No solution exists')
            reply = input('Play again? ')
            done = reply not in ('Y', 'y', 'yes')

if __name__ == '__main__':
    Game().play()
