from tables import Tables

class Sudoku:
    """Keeps the grid and the tables in step."""
    def __init__(self):
        self.rows = [[0] * 9 for _ in range(9)]
        self.t = Tables()
    def read(self, path):
        """False for a bad puzzle."""
        for r, line in enumerate(open(path)):
            for c, d in enumerate(map(int, line.split())):
                if d > 9 or (d and not self.t.free(r, c, d)):
                    return False
                if d:
                    self.place(r, c, d)
        return True
    def place(self, r, c, d):
        self.rows[r][c] = d
        for s in self.t.sets(r, c):
            s.insert(d)
    def lift(self, r, c, d):
        self.rows[r][c] = 0
        for s in self.t.sets(r, c):
            s.discard(d)
    def solve(self):
        """Backtrack."""
        for n in range(81):
            r, c = divmod(n, 9)
            if self.rows[r][c] == 0:
                break
        else:
            return True
        for d in range(9, 0, -1):
            if self.t.free(r, c, d):
                self.place(r, c, d)
                if self.solve():
                    return True
                self.lift(r, c, d)
        return False
def main():
    """Ask and answer."""
    while True:
        s = Sudoku()
        if not s.read(input("Which file? ")):
            print("Invalid file")
            continue
        if s.solve():
            for row in s.rows:
                print(" ".join(map(str, row)))
        else:
            print("No solution exists")
        if input("Continue (Y/N)? ").lower() not in ("y", "yes"):
            return
main()
