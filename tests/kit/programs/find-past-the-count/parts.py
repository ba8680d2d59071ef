from bag import Bag


class Square:
    """just a number"""

    def __init__(self, number):
        self.number = number


class Group:
    """a row, column or box"""

    def __init__(self):
        self.squares = Bag()

    def cross_off(self, digits):
        """take this groups numbers out of digits"""
        for i in range(self.squares.size()):
            digits.take_out(self.squares.at(i).number)

    def has_problem(self):
        """repeat or number too big"""
        met = Bag()
        for i in range(self.squares.size()):
            number = self.squares.at(i).number
            if number > 9:
                return True
            if number != 0:
                if met.find(number) != -1:
                    return True
                met.put(number)
        return False


class Sudoku:
    """the whole thing"""

    def __init__(self, path):
        self.squares = [[None] * 9 for r in range(9)]
        self.rows = [Group() for i in range(9)]
        self.columns = [Group() for i in range(9)]
        self.boxes = [Group() for i in range(9)]
        infile = open(path)
        for r in range(9):
            for c, text in enumerate(infile.readline().split()):
                square = Square(int(text))
                self.squares[r][c] = square
                self.rows[r].squares.put(square)
                self.columns[c].squares.put(square)
                self.boxes[r // 3 * 3 + c // 3].squares.put(square)
        infile.close()

    def ok(self):
        """check all 27 groups"""
        for i in range(9):
            if self.rows[i].has_problem() or self.columns[i].has_problem() or self.boxes[i].has_problem():
                return False
        return True

    def candidates(self, r, c):
        """start with 1-9 and cross off"""
        digits = Bag()
        for d in range(1, 10):
            digits.put(d)
        self.rows[r].cross_off(digits)
        self.columns[c].cross_off(digits)
        self.boxes[r // 3 * 3 + c // 3].cross_off(digits)
        return digits

    def output(self):
        for r in range(9):
            for c in range(9):
                print(self.squares[r][c].number, end=" ")
            print("")
