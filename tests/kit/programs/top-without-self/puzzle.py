from stack import Stack


class Puzzle:
    """The sudoku grid"""

    def __init__(self, filename):
        with open(filename) as my_file:
            lines = my_file.read().strip().split("\n")
        self.grid = [[int(word) for word in line.split()] for line in lines]

    def times_in_row(self, row, number):
        return self.grid[row].count(number)

    def times_in_column(self, column, number):
        total = 0
        for row in self.grid:
            if row[column] == number:
                total += 1
        return total

    def times_in_box(self, row, column, number):
        """counts the number in the 3x3"""
        total = 0
        top = row - row % 3
        left = column - column % 3
        for r in range(top, top + 3):
            for c in range(left, left + 3):
                if self.grid[r][c] == number:
                    total += 1
        return total

    def most_times(self, row, column, number):
        """the biggest of the three counts"""
        return max(self.times_in_row(row, number),
                   self.times_in_column(column, number),
                   self.times_in_box(row, column, number))

    def is_legal(self):
        """True if the file follows the rules"""
        for row in range(9):
            for column in range(9):
                number = self.grid[row][column]
                if number > 9:
                    return False
                if number > 0 and self.most_times(row, column, number) > 1:
                    return False
        return True

    def options(self, row, column):
        """goes backwards so the smallest ends up on top"""
        my_stack = Stack()
        for number in range(9, 0, -1):
            if self.most_times(row, column, number) == 0:
                my_stack.push(number)
        return my_stack

    def __str__(self):
        text = ""
        for row in self.grid:
            text += " ".join(str(number) for number in row) + "\n"
        return text
