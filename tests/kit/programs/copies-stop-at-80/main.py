class Bits:
    """A set of digits in one int."""
    def __init__(self):
        self.mask = 0
    def add(self, d):
        """Put d in."""
        self.mask |= 1 << d
    def __contains__(self, d):
        return self.mask >> d & 1 == 1
    def missing(self):
        """Digits not in the set."""
        for d in range(1, 10):
            if d not in self:
                yield d

class Grid:
    """Immutable grid."""
    def __init__(self, cells):
        self.cells = cells
    def put(self, at, d):
        """Copy with one change."""
        new = [0] * 81
        for i in range(81):
            new[i] = d if i == at else self.cells[i]
        return Grid(new)
    def seen(self, at):
        """What the neighbours hold."""
        s = Bits()
        for i, v in enumerate(self.cells):
            box = i // 27 == at // 27 and i % 9 // 3 == at % 9 // 3
            if v and i != at and (box or i // 9 == at // 9 or i % 9 == at % 9):
                s.add(v)
        return s

class Engine:
    """Search."""
    def solve(self, grid, at=0):
        if at == 80:
            self.answer = grid
            return True
        if grid.cells[at]:
            return self.solve(grid, at + 1)
        for d in grid.seen(at).missing():
            if self.solve(grid.put(at, d), at + 1):
                return True
        return False

class Console:
    """Dialogue."""
    def run(self):
        cells = [0] * 81
        for i, w in enumerate(open(input("Path: ")).read().split()):
            cells[i] = int(w)
        grid, engine = Grid(cells), Engine()
        if any(v > 9 or v in grid.seen(i) for i, v in enumerate(cells)):
            print("INVALID")
            return self.run()
        if engine.solve(grid):
            for r in range(0, 81, 9):
                print(*engine.answer.cells[r:r + 9])
        else:
            print("NO SOLUTION")
        if input("More? ").upper() in ("Y", "YES"):
            self.run()
if __name__ == "__main__":
    Console().run()
