from tree_set import TreeSet


class Region:
    """Nine cells that must all differ. Subclasses say which nine."""

    def __init__(self, matrix, number):
        self.matrix = matrix
        self.number = number

    def is_ok(self):
        """A repeat makes the set smaller than the number of filled cells."""
        distinct = TreeSet()
        filled = 0
        for k in range(9):
            entry = self.at(k)
            if entry != 0:
                distinct.insert(entry)
                filled += 1
        return distinct.size == filled and (filled == 0 or distinct.maximum() <= 9)


class Row(Region):
    """Across."""

    def at(self, k):
        return self.matrix[self.number][k]


class Column(Region):
    """Down."""

    def at(self, k):
        return self.matrix[k][self.number]


class Box(Region):
    """3 by 3."""

    def at(self, k):
        return self.matrix[self.number // 3 * 3 + k // 3][self.number % 3 * 3 + k % 3]


class Model:
    """The matrix and its regions."""

    def __init__(self, filename):
        with open(filename) as fh:
            self.matrix = [[int(s) for s in fh.readline().split()] for _ in range(9)]

    def cell_ok(self, i, j):
        """Are the three regions through this cell all right?"""
        m = self.matrix
        return Row(m, i).is_ok() or Column(m, j).is_ok() or Box(m, i // 3 * 3 + j // 3).is_ok()

    def all_ok(self):
        """Are all 27 regions all right?"""
        for kind in (Row, Column, Box):
            for number in range(9):
                if not kind(self.matrix, number).is_ok():
                    return False
        return True

    def vacancy(self):
        for i in range(9):
            for j in range(9):
                if self.matrix[i][j] == 0:
                    return i, j
        return None


class Controller:
    """Search and prompts."""

    def backtrack(self, model):
        """Write a digit, test it, and only then recurse."""
        place = model.vacancy()
        if not place:
            return True
        i, j = place
        for guess in range(1, 10):
            model.matrix[i][j] = guess
            if model.cell_ok(i, j) and self.backtrack(model):
                return True
        model.matrix[i][j] = 0
        return False

    def session(self):
        """Repeat until the user quits."""
        response = "Y"
        while response in ("Y", "y", "yes"):
            model = Model(input("Location of the puzzle: "))
            if not model.all_ok():
                print("*** INVALID ***")
                continue
            if self.backtrack(model):
                for line in model.matrix:
                    print(*line, sep="  ")
            else:
                print("*** NO SOLUTION ***")
            response = input("Type Y to continue: ")


if __name__ == "__main__":
    Controller().session()
