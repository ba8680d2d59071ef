class Row:
    """One row of the puzzle."""
    def __init__(self, line):
        self.v = [int(x) for x in line.split()]

    def good(self):
        """Checks the numbers."""
        for x in self.v:
            if x > 9 or (x > 0 and self.v.count(x) > 1):
                return False
        return True

class RowSolver:
    """Backtracking."""
    def solve(self, row):
        if 0 not in row.v:
            return True
        i = row.v.index(0)
        for d in range(1, 10):
            if d not in row.v:
                row.v[i] = d
                if self.solve(row):
                    return True
                row.v[i] = 0
        return False

class App:
    """Runs the program."""
    def run(self):
        while True:
            rows = [Row(line) for line in open(input("Path: "))]
            if not all(r.good() for r in rows):
                print("invalid")
                continue
            for r in rows:
                if not RowSolver().solve(r):
                    print("no solution")
                print(*r.v)
            if input("Continue? ").lower() not in ("y", "yes"):
                break

App().run()
