class Sudoku:
    """Sudoku puzzle and solver"""

    def __init__(self, filename):
        self.puzzle = []
        for line in open(filename):
            if line.strip() != "":
                self.puzzle.append([int(x) for x in line.split()])

    def units(self, row, col):
        """row, column and box of a cell"""
        across = self.puzzle[row]
        down = [line[col] for line in self.puzzle]
        square = []
        for i in range(3):
            square += self.puzzle[row // 3 * 3 + i][col // 3 * 3:col // 3 * 3 + 3]
        return across, down, square

    def check(self):
        for row in range(9):
            for col in range(9):
                x = self.puzzle[row][col]
                for unit in self.units(row, col):
                    if x > 9 or (x != 0 and unit.count(x) > 1):
                        return False
        return True

    def possible(self, row, col):
        """what can go here"""
        left = set(range(1, 10))
        for unit in self.units(row, col):
            left -= set(unit)
        return sorted(left)

    def solve(self):
        marks = {}
        for row in range(9):
            for col in range(9):
                if self.puzzle[row][col] == 0:
                    marks[(row, col)] = self.possible(row, col)
        for (row, col), xs in marks.items():
            if xs == []:
                return False
            self.puzzle[row][col] = xs[0] if len(xs) == 1 else xs
        return True

    def show(self):
        for line in self.puzzle:
            print(*line)


def main():
    while True:
        s = Sudoku(input("Enter file: "))
        if not s.check():
            print("invalid puzzle")
            continue
        if s.solve():
            s.show()
        else:
            print("no solution")
        if input("Continue? ").lower() not in ("y", "yes"):
            break


main()
