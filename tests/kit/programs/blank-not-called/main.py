# Sudoku lab
# every square is an object and the rows, cols and boxes share them


class Square:
    '''one square'''
    def __init__(self, number):
        self.number = number

    def is_blank(self):
        '''true for a 0'''
        return self.number == 0


class House:
    '''a row or a column or a box'''
    def __init__(self, squares):
        self.squares = squares

    def how_many(self, number):
        '''counts a number'''
        total = 0
        for s in self.squares:
            if s.number == number:
                total = total + 1
        return total

    def is_good(self):
        '''no repeats and nothing too big'''
        for s in self.squares:
            if s.number > 9:
                return False
        for number in range(1, 10):
            if self.how_many(number) > 2:
                return False
        return True


class Sudoku:
    '''the whole puzzle'''
    def __init__(self, filename):
        f = open(filename)
        lines = f.readlines()
        f.close()
        self.squares = [[Square(int(x)) for x in lines[i].split()] for i in range(9)]
        self.rows = [None] * 9
        self.cols = [None] * 9
        self.boxes = [None] * 9
        for i in range(9):
            self.rows[i] = House(self.squares[i])
            self.cols[i] = House([self.squares[j][i] for j in range(9)])
            y = 3 * (i // 3)
            x = 3 * (i % 3)
            self.boxes[i] = House([self.squares[y + j // 3][x + j % 3] for j in range(9)])

    def is_good(self):
        '''checks all the houses'''
        for i in range(9):
            if not (self.rows[i].is_good() and self.cols[i].is_good() and self.boxes[i].is_good()):
                return False
        return True

    def allowed(self, y, x, number):
        '''can number go here'''
        b = 3 * (y // 3) + x // 3
        return self.rows[y].how_many(number) + self.cols[x].how_many(number) + self.boxes[b].how_many(number) == 0

    def display(self):
        for row in self.squares:
            for s in row:
                print(s, end=" ")
            print()


class Player:
    '''solves it'''
    def play(self, game):
        '''backtracking'''
        for y in range(9):
            for x in range(9):
                square = game.squares[y][x]
                if square.is_blank:
                    for number in range(1, 10):
                        if game.allowed(y, x, number):
                            square.number = number
                            if self.play(game):
                                return True
                            square.number = 0
                    return False
        return True


def main():
    '''asks for files'''
    again = "y"
    while again in ("Y", "y", "yes"):
        game = Sudoku(input("What file? "))
        while not game.is_good():
            print("Sorry that is invalid")
            game = Sudoku(input("What file? "))
        if Player().play(game):
            game.display()
        else:
            print("Sorry no solution")
        again = input("Play again? ")


main()
