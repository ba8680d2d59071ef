"""Solves sudoku the way I do it on paper."""


class Pencil:
    """The pencil marks of a cell."""

    def __init__(self):
        self.marks = [True] * 10
        self.marks[0] = False

    def cross(self, d):
        self.marks[d] = False

    def only(self):
        """The one mark that is left, or 0."""
        if self.marks.count(True) == 1:
            return self.marks.index(True)
        return 0


class Paper:
    """The grid."""

    def __init__(self, path):
        with open(path) as f:
            self.v = [int(w) for w in f.read().split()]

    def related(self, a, b):
        """Same row, column or box."""
        return a // 9 == b // 9 or a % 9 == b % 9 or (a // 27 == b // 27 and a % 9 // 3 == b % 9 // 3)

    def legal(self):
        """Compare every pair."""
        for a in range(81):
            if self.v[a] > 9:
                return False
            for b in range(a):
                if self.v[a] != 0 and self.v[a] == self.v[b] and self.related(a, b):
                    return False
        return True

    def show(self):
        for a in range(0, 81, 9):
            print(*self.v[a:a + 9])


class Person:
    """Does the solving."""

    def solve(self, paper):
        """Fill in the sure cells, then recurse."""
        if 0 not in paper.v:
            return True
        changed = False
        for a in range(81):
            if paper.v[a] == 0:
                p = Pencil()
                for b in range(81):
                    if paper.related(a, b):
                        p.cross(paper.v[b])
                if p.only():
                    paper.v[a] = p.only()
                    changed = True
        if changed:
            return self.solve(paper)
        return False  # would have to guess


def main():
    while True:
        paper = Paper(input("File: "))
        if not paper.legal():
            print("Invalid.")
            continue
        if Person().solve(paper):
            paper.show()
        else:
            print("No solution.")
        if input("Continue? ").lower() not in ("y", "yes"):
            return


main()
