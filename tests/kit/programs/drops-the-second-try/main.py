"""Sudoku with immutable layouts: nothing ever has to be undone."""


class Geometry:
    """Which indexes share a unit."""

    @staticmethod
    def related(a, b):
        """Are a and b different cells of one row, column or box?"""
        if a == b:
            return False
        same_row = a // 9 == b // 9
        same_column = a % 9 == b % 9
        same_box = a // 27 == b // 27 and a % 9 // 3 == b % 9 // 3
        return same_row or same_column or same_box

    def __init__(self):
        self.peers = tuple(tuple(b for b in range(81) if self.related(a, b)) for a in range(81))


class Layout:
    """81 values in reading order."""

    def __init__(self, values, geometry):
        self.values = values
        self.geometry = geometry

    def allows(self, index, digit):
        """No peer holds digit."""
        return all(self.values[p] != digit for p in self.geometry.peers[index])

    def consistent(self):
        """Do the givens follow the rules?"""
        return all(v <= 9 and self.allows(i, v) for i, v in enumerate(self.values) if v)

    def replace(self, index, digit):
        """The same layout but for one cell."""
        values = tuple(digit if i == index else v for i, v in enumerate(self.values))
        return Layout(values, self.geometry)

    def lines(self):
        for start in range(0, 81, 9):
            yield " ".join(str(v) for v in self.values[start:start + 9])


class Finder:
    """Depth-first search."""

    def complete(self, layout):
        """A finished layout, or None."""
        if 0 not in layout.values:
            return layout
        index = layout.values.index(0)
        for digit in range(1, 10):
            if layout.allows(index, digit):
                result = self.complete(layout.replace(index, digit))
                if result is not None:
                    return result
        return None


class Session:
    """Questions and answers."""

    def __init__(self):
        self.geometry = Geometry()

    def ask(self):
        """Keep asking until a file is usable."""
        with open(input("Puzzle path: ")) as stream:
            layout = Layout(tuple(map(int, stream.read().split())), self.geometry)
        if not layout.consistent():
            print("That one is invalid.")
            self.ask()
        return layout

    def run(self):
        """The main loop."""
        while True:
            result = Finder().complete(self.ask())
            if result is None:
                print("It has no solution.")
            else:
                for line in result.lines():
                    print(line)
            if input("Continue? [y/n] ").lower() not in ("y", "yes"):
                break


if __name__ == "__main__":
    Session().run()
