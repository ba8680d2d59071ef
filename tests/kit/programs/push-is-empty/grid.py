from jsarray import JsArray


class Grid:
    """Puzzle state. Never mutated, withValue gives a new one."""

    def __init__(self, rows):
        self.rows = rows

    @staticmethod
    def fromFile(filePath):
        # parse the text into numbers
        with open(filePath) as f:
            return Grid([[int(s) for s in f.readline().split()] for _ in range(9)])

    def withValue(self, y, x, value):
        # clone, then change one cell
        clone = [row[:] for row in self.rows]
        clone[y][x] = value
        return Grid(clone)

    def peers(self, y, x):
        # values of the other cells in the same row, column or box
        found = JsArray()
        for j in range(9):
            for i in range(9):
                if j == y and i == x:
                    continue
                sameBox = j // 3 == y // 3 and i // 3 == x // 3
                if (j == y or i == x or sameBox) and self.rows[j][i] != 0:
                    found.push(self.rows[j][i])
        return found

    def isValid(self):
        # range and duplicates
        for y in range(9):
            for x in range(9):
                value = self.rows[y][x]
                if value > 9 or self.peers(y, x).includes(value):
                    return False
        return True

    def toString(self):
        return "\n".join(" ".join(str(n) for n in row) for row in self.rows)
