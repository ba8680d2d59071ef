# Sudoku - uses inheritance like we did last month

class Tally:
    '''counts how often each digit has turned up'''
    counts = [0] * 10

    def note(self, digit):
        '''one more of this digit'''
        self.counts[digit] += 1

    def times(self, digit):
        '''how many so far'''
        return self.counts[digit]


class Unit:
    '''nine squares that must all differ'''
    def __init__(self, data, number):
        self.data = data
        self.number = number

    def count_into(self, tally):
        '''add my nine squares to a tally'''
        for k in range(9):
            tally.note(self.square(k))

    def has_repeat(self):
        '''any digit more than once?'''
        tally = Tally()
        self.count_into(tally)
        for digit in range(1, 10):
            if tally.times(digit) > 1:
                return True
        return False


class Row(Unit):
    '''across'''
    def square(self, k):
        return self.data[self.number][k]


class Column(Unit):
    '''down'''
    def square(self, k):
        return self.data[k][self.number]


class Block(Unit):
    '''three by three'''
    def square(self, k):
        r = (self.number // 3) * 3 + k // 3
        c = (self.number % 3) * 3 + k % 3
        return self.data[r][c]


class Sudoku:
    '''a whole puzzle'''
    def __init__(self, path):
        with open(path) as fh:
            self.data = [[int(s) for s in fh.readline().split()] for _ in range(9)]

    def verify(self):
        '''True for a good puzzle'''
        for line in self.data:
            for value in line:
                if value > 9:
                    return False
        for n in range(9):
            for kind in (Row, Column, Block):
                if kind(self.data, n).has_repeat():
                    return False
        return True

    def tally_at(self, r, c):
        '''tally of the three units of a square'''
        tally = Tally()
        Row(self.data, r).count_into(tally)
        Column(self.data, c).count_into(tally)
        Block(self.data, r // 3 * 3 + c // 3).count_into(tally)
        return tally

    def empty_square(self):
        '''first 0'''
        for r in range(9):
            for c in range(9):
                if self.data[r][c] == 0:
                    return r, c


class Engine:
    '''solves it'''
    def attempt(self, sudoku):
        '''recursive'''
        where = sudoku.empty_square()
        if where == None:
            return True
        r, c = where
        tally = sudoku.tally_at(r, c)
        for digit in range(1, 10):
            if tally.times(digit) == 0:
                sudoku.data[r][c] = digit
                if self.attempt(sudoku):
                    return True
                sudoku.data[r][c] = 0
        return False


def main():
    '''menu'''
    while True:
        sudoku = Sudoku(input('Puzzle path: '))
        if not sudoku.verify():
            print('*** invalid ***')
            continue
        if Engine().attempt(sudoku):
            for line in sudoku.data:
                print(*line)
        else:
            print('*** no solution ***')
        key = input('Continue? ')
        if key.lower() not in ('y', 'yes'):
            break


if __name__ == '__main__':
    main()
