"""Sudoku on one flat array of 81 numbers."""


class Puzzle:
    """81 cells and the different ways to slice them."""

    def __init__(self, text):
        self.v = [int(w) for w in text.split()]

    def row(self, r):
        return self.v[r * 9:r * 9 + 9]

    def col(self, c):
        return self.v[c::9]

    def box(self, b):
        """Boxes are numbered 0-8 in reading order."""
        start = b // 3 * 27 + b % 3 * 3
        return [self.v[start + 9 * i + j] for i in range(3) for j in range(3)]

    def __str__(self):
        return "\n".join(" ".join(map(str, self.row(r))) for r in range(9))


class Check:
    """Tests a freshly loaded puzzle."""

    def __init__(self, p):
        self.p = p

    def clean(self, unit):
        """No digit twice."""
        return all(unit.count(d) <= 1 for d in range(1, 10))

    def passes(self):
        """The whole test."""
        if any(x > 9 for x in self.p.v):
            return False
        return all(self.clean(f(k)) for f in (self.p.row, self.p.col, self.p.box) for k in range(9))


class Search:
    """Backtracking."""

    def __init__(self, p):
        self.p = p

    def options(self, i):
        """Candidates of cell i."""
        r, c = divmod(i, 9)
        units = (self.p.row(r), self.p.col(c), self.p.box(r // 3 * 3 + c // 3))
        return sorted(set(range(1, 10)) - set(units[0]) - set(units[1]) - set(units[2]))

    def go(self):
        """Fill the first blank and recurse."""
        i = next((k for k in range(81) if self.p.v[k] == 0), None)
        if i is None:
            return True
        for d in self.options(i):
            self.p.v[i] = d
            if self.go():
                return True
            self.p.v[i] = 0
        return False


def main():
    """Prompt loop."""
    while True:
        with open(input("path> ").strip()) as f:
            p = Puzzle(f.read())
        if not Check(p).passes():
            print("invalid puzzle")
            continue
        print(p if Search(p).go() else "no solution")
        if input("again? ").strip().lower() not in ("y", "yes"):
            return


if __name__ == "__main__":
    main()
