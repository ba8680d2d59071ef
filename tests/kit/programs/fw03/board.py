from linked import LinkedList


class Board:
    """Holds the numbers and works out candidates."""

    def __init__(self, path):
        self._data = [[0 for c in range(9)] for r in range(9)]
        file = open(path, "r")
        for r in range(9):
            for c, item in enumerate(file.readline().split()):
                self._data[r][c] = int(item)
        file.close()

    def get(self, r, c):
        return self._data[r][c]

    def put(self, r, c, value):
        self._data[r][c] = value

    def first_open(self):
        """Row and column of the first open cell, or -1, -1."""
        for r in range(9):
            for c in range(9):
                if self._data[r][c] == 0:
                    return r, c
        return -1, -1

    def candidates(self, r, c):
        """Start with every digit and cross off the ones in use."""
        result = LinkedList()
        for d in range(9, 0, -1):
            result.push(d)
        for k in range(9):
            result.delete(self._data[r][k])
            result.delete(self._data[k][c])
        br = r // 3 * 3
        bc = c // 3 * 3
        for i in range(br, br + 3):
            for j in range(bc, bc + 3):
                result.delete(self._data[i][j])
        return result

    def print_out(self):
        """One line per row."""
        for row in self._data:
            print(*row)


class Validator:
    """Checks the starting board."""

    def check(self, board):
        """True if all rows, columns and boxes are fine."""
        for i in range(9):
            if not self.area_ok(board, i, 0, 1, 9):
                return False
            if not self.area_ok(board, 0, i, 9, 1):
                return False
            if not self.area_ok(board, i // 3 * 3, i % 3 * 3, 3, 3):
                return False
        return True

    def area_ok(self, board, top, left, height, width):
        """Look for big values and repeats in a rectangle."""
        seen = LinkedList()
        for r in range(top, top + height):
            for c in range(left, left + width):
                v = board.get(r, c)
                if v > 9 or seen.contains(v):
                    return False
                if v != 0:
                    seen.push(v)
        return True
