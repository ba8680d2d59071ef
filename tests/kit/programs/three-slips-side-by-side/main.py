'''
Sudoku. The grid is one array of 81 numbers, and every guess makes a new grid.
'''

class Grid:
    '''81 numbers in reading order'''
    def __init__(self, values):
        self.values = values

    def row(self, k):
        '''row number k'''
        return self.values[9*k:9*k+9]

    def column(self, k):
        '''column number k'''
        return self.values[k::9]

    def box(self, k):
        '''box number k, counted across'''
        start = 27*(k//3) + 3*(k%3)
        return [self.values[start + 9*(i//3) + i%3] for i in range(9)]

    def with_digit(self, pos, digit):
        '''a new grid with one more digit'''
        new = self.values[:]
        new[pos] = digit
        return Grid(new)


class Referee:
    '''applies the rules'''
    def repeats(self, nine):
        '''is any digit there twice'''
        return any(nine.count(d) > 1 for d in range(1, 10))

    def accepts(self, grid):
        '''is the starting grid ok'''
        if max(grid.values) > 10:
            return False
        for k in range(9):
            if self.repeats(grid.row(k)) or self.repeats(grid.column(k)) or self.repeats(grid.box(k)):
                return False
        return True

    def allowed(self, grid, pos):
        '''string of the digits that fit at pos'''
        r, c = divmod(pos, 9)
        b = 3*(r//3) + c//3
        digits = ''
        for d in range(1, 10):
            if d not in grid.row(r) and d not in grid.column(c) and d not in grid.box(b):
                digits += str(d)
        return digits


class Search:
    '''depth first search'''
    def __init__(self, referee):
        self.referee = referee
        self.answer = None

    def explore(self, grid):
        '''True if grid can be finished'''
        if 0 not in grid.values:
            self.answer = grid
            return True
        pos = grid.values.index(0)
        for ch in self.referee.allowed(grid, pos):
            if self.explore(grid.with_digit(pos, int(ch))):
                return True
        return False


class Console:
    '''input and output'''
    def load(self):
        '''ask for a file and read it'''
        with open(input('file> ').strip()) as f:
            return Grid([int(x) for x in f.read().split()])

    def display(self, grid):
        '''print a grid'''
        for k in range(9):
            print(*grid.row(k))

    def run(self):
        '''main loop'''
        referee = Referee()
        again = 'y'
        while again in ('y', 'yes'):
            grid = self.load()
            if not referee.accepts(grid):
                print('INVALID DATA')
                continue
            search = Search(referee)
            if search.explore(grid):
                self.display(search.answer)
            else:
                print('UNSOLVABLE')
            again = input('another one (y/n)> ').strip().lower


Console().run()
