# Sudoku
# plan: break the big problem into 9 small ones (the boxes) and backtrack on each


class Sheet:
    # the puzzle
    def __init__(self, path):
        with open(path) as f:
            self.v = [[int(t) for t in f.readline().split()] for _ in range(9)]

    def print_out(self):
        for line in self.v:
            print(*line)


class Law:
    # does another cell in the row, column or box have d
    def conflict(self, v, r, c, d):
        for k in range(9):
            i = r // 3 * 3 + k // 3
            j = c // 3 * 3 + k % 3
            if (k != c and v[r][k] == d) or (k != r and v[k][c] == d):
                return True
            if (i, j) != (r, c) and v[i][j] == d:
                return True
        return False

    # check the starting numbers
    def obeyed(self, v):
        for r in range(9):
            for c in range(9):
                if v[r][c] > 9 or (v[r][c] != 0 and self.conflict(v, r, c, v[r][c])):
                    return False
        return True


class BoxSolver:
    # solves one box
    def __init__(self, v, top, left):
        self.v = v
        self.top = top
        self.left = left

    # backtracking
    def solve(self):
        for r in range(self.top, self.top + 3):
            for c in range(self.left, self.left + 3):
                if self.v[r][c] == 0:
                    for d in range(1, 10):
                        if not Law().conflict(self.v, r, c, d):
                            self.v[r][c] = d
                            if self.solve():
                                return True
                            self.v[r][c] = 0
                    return False
        return True


class BigSolver:
    # if all nine boxes are solved so is the puzzle
    def solve(self, sheet):
        for top in (0, 3, 6):
            for left in (0, 3, 6):
                if not BoxSolver(sheet.v, top, left).solve():
                    return False
        return True


def main():
    while True:
        sheet = Sheet(input("Puzzle to load: "))
        if not Law().obeyed(sheet.v):
            print("That one is invalid")
            continue
        if BigSolver().solve(sheet):
            sheet.print_out()
        else:
            print("That one has no solution")
        if input("Keep going? ").lower() not in ("y", "yes"):
            break


main()
