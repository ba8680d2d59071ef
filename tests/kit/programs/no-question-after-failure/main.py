# Sudoku
# The candidates go on a stack so the biggest one is tried first.

SIZE = 9
EMPTY = 0


class Stack:
    # fixed size stack
    def __init__(self):
        self.items = [None] * SIZE
        self.top = 0

    def push(self, item):
        # top is the next free place
        self.items[self.top] = item
        self.top = self.top + 1

    def pop(self):
        # gives the newest item
        self.top = self.top - 1
        return self.items[self.top]

    def is_empty(self):
        return self.top - 1 <= 0


class Sudoku:
    # the grid plus counting methods
    def __init__(self, filename):
        f = open(filename)
        self.grid = [list(map(int, f.readline().split())) for i in range(SIZE)]
        f.close()

    def count_row(self, row, num):
        return self.grid[row].count(num)

    def count_col(self, col, num):
        total = 0
        for row in range(SIZE):
            if self.grid[row][col] == num:
                total += 1
        return total

    def count_box(self, row, col, num):
        # row, col can be anywhere in the box
        total = 0
        start_row = row // 3 * 3
        start_col = col // 3 * 3
        for r in range(start_row, start_row + 3):
            for c in range(start_col, start_col + 3):
                if self.grid[r][c] == num:
                    total += 1
        return total

    def count_all(self, row, col, num):
        # a number with no repeats counts itself 3 times
        return self.count_row(row, num) + self.count_col(col, num) + self.count_box(row, col, num)


class Inspector:
    # checks the puzzle before we start
    def passes(self, sudoku):
        for row in range(SIZE):
            for col in range(SIZE):
                num = sudoku.grid[row][col]
                if num > SIZE:
                    return False
                if num != EMPTY and sudoku.count_all(row, col, num) > 4:
                    return False
        return True


class Filler:
    # fills in the grid
    def __init__(self, sudoku):
        self.sudoku = sudoku

    def possible(self, row, col):
        # stack of candidates
        stack = Stack()
        for num in range(1, SIZE + 1):
            if self.sudoku.count_all(row, col, num) == 0:
                stack.push(num)
        return stack

    def fill(self, row, col):
        # go to the next row at the end of this one
        if col == SIZE:
            row = row + 1
            col = 0
        if row == SIZE:
            return True
        if self.sudoku.grid[row][col] != EMPTY:
            return self.fill(row, col + 1)
        stack = self.possible(row, col)
        while not stack.is_empty():
            self.sudoku.grid[row][col] = stack.pop()
            if self.fill(row, col + 1):
                return True
            self.sudoku.grid[row][col] = EMPTY
        return False


def main():
    # main loop
    done = False
    while not done:
        sudoku = Sudoku(input("Name of file: "))
        if Inspector().passes(sudoku):
            if Filler(sudoku).fill(0, 0):
                for row in sudoku.grid:
                    print(" ".join(map(str, row)))
                choice = input("Keep going? ")
                if choice not in ("Y", "y", "yes"):
                    done = True
            else:
                print("no solution found")
        else:
            print("File is invalid")


main()
