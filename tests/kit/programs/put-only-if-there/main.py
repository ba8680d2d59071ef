class CharSet:
    """Set of characters, stored in a string."""

    def __init__(self, chars=""):
        self.chars = chars

    def has(self, ch):
        """Membership."""
        return ch in self.chars

    def put(self, ch):
        """Add ch unless it is there."""
        if self.has(ch):
            self.chars += ch

    def drop(self, ch):
        """Take ch out."""
        self.chars = self.chars.replace(ch, "")

    def __iter__(self):
        return iter(self.chars)


class Position:
    """One node of the search tree. Never changed once made."""

    def __init__(self, rows):
        self.rows = rows

    def with_digit(self, r, c, digit):
        """A copy with one more cell filled."""
        rows = [row[:] for row in self.rows]
        rows[r][c] = digit
        return Position(rows)

    def hole(self):
        """First open cell, or (-1, -1)."""
        for r, row in enumerate(self.rows):
            for c, digit in enumerate(row):
                if digit == 0:
                    return r, c
        return -1, -1

    def moves(self, r, c):
        """Digits still free for a cell."""
        free = CharSet("123456789")
        for k in range(9):
            free.drop(str(self.rows[r][k]))
            free.drop(str(self.rows[k][c]))
            free.drop(str(self.rows[r // 3 * 3 + k // 3][c // 3 * 3 + k % 3]))
        return free


class Loader:
    """Reads and checks files."""

    def read(self, path):
        """Make a Position from a file."""
        with open(path) as f:
            return Position([[int(w) for w in line.split()] for line in f if line.strip()])

    def acceptable(self, position):
        """No big values, no repeats."""
        for a in range(9):
            in_row, in_col, in_box = CharSet(), CharSet(), CharSet()
            for b in range(9):
                if not self.note(in_row, position.rows[a][b]):
                    return False
                if not self.note(in_col, position.rows[b][a]):
                    return False
                if not self.note(in_box, position.rows[a // 3 * 3 + b // 3][a % 3 * 3 + b % 3]):
                    return False
        return True

    def note(self, seen, value):
        """Record a value; False if it is not allowed."""
        if value == 0:
            return True
        if value > 9 or seen.has(str(value)):
            return False
        seen.put(str(value))
        return True


class Explorer:
    """Walks the tree."""

    def __init__(self):
        self.answer = None

    def explore(self, position):
        """True if position can be finished."""
        r, c = position.hole()
        if r < 0:
            self.answer = position
            return True
        for ch in position.moves(r, c):
            child = position.with_digit(r, c, int(ch))
            return self.explore(child)
        return False


class Console:
    """The dialogue."""

    def run(self):
        loader = Loader()
        while True:
            start = loader.read(input("File to solve: "))
            if not loader.acceptable(start):
                print("INVALID")
                continue
            explorer = Explorer()
            if explorer.explore(start):
                for row in explorer.answer.rows:
                    print(*row)
            else:
                print("NO SOLUTION")
            if input("More? ").lower() not in ("y", "yes"):
                break


if __name__ == "__main__":
    Console().run()
