# Lab: Sudoku
# write the number first, then see if it broke anything

SIZE = 9
EMPTY = 0


class Tally:
    """Counts how often each digit was seen (instead of a dict)"""

    def __init__(self):
        self.counts = [0] * (SIZE + 1)

    def mark(self, digit):
        """one more of this digit"""
        self.counts[digit] += 1

    def has_double(self):
        """any digit twice? blanks dont count"""
        for digit in range(1, SIZE + 1):
            if self.counts[digit] > 1:
                return True
        return False


class Page:
    """The puzzle page"""

    def __init__(self, location):
        with open(location) as puzzle_file:
            self.numbers = [[int(s) for s in puzzle_file.readline().split()] for _ in range(SIZE)]

    def cell_is_fine(self, row_num, col_num):
        """no doubles in the row, column and box of a cell"""
        row_tally = Tally()
        col_tally = Tally()
        box_tally = Tally()
        for n in range(SIZE):
            row_tally.mark(self.numbers[row_num][n])
            col_tally.mark(self.numbers[n][col_num])
            box_tally.mark(self.numbers[row_num // 3 * 3 + n // 3][col_num // 3 * 3 + n % 3])
        return not (row_tally.has_double() or col_tally.has_double() or box_tally.has_double())

    def page_is_fine(self):
        """test before solving"""
        for row in self.numbers:
            if max(row) > SIZE:
                return False
        for row_num in range(SIZE):
            for col_num in range(SIZE):
                if not self.cell_is_fine(row_num, col_num):
                    return False
        return True


class Pencil:
    """Writes and erases"""

    @staticmethod
    def find_empty(page):
        for row_num in range(SIZE):
            for col_num in range(SIZE):
                if page.numbers[row_num][col_num] == EMPTY:
                    return row_num, col_num
        return None, None

    @staticmethod
    def complete(page):
        """the recursive part"""
        row_num, col_num = Pencil.find_empty(page)
        if row_num is None:
            return True
        for guess in range(1, SIZE + 1):
            page.numbers[row_num][col_num] = guess
            if page.cell_is_fine(row_num, col_num) and Pencil.complete(page):
                return True
            page.numbers[row_num][col_num] = EMPTY
        print("Puzzle has no solution")
        return False


class Screen:
    """Prints things"""

    @staticmethod
    def draw(page):
        """draws the answer"""
        for row_num in range(SIZE):
            if row_num % 3 == 0:
                print("-" * 17)
            print(*page.numbers[row_num])


while True:
    page = Page(input("Where is the puzzle? "))
    if not page.page_is_fine():
        print("Puzzle is invalid")
        continue
    if Pencil.complete(page):
        Screen.draw(page)
    response = input("Would you like to continue? ")
    if response.lower() != "y" and response.lower() != "yes":
        break
