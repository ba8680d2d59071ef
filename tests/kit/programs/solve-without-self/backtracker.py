from dynarray import DynArray


class Backtracker:
    """Searches the solution."""

    def __init__(self, field):
        self.field = field

    def next_free(self):
        """First free place, line for line."""
        for z in range(9):
            for s in range(9):
                if self.field.numbers[z][s] == 0:
                    return z, s
        return -1, -1

    def possibilities(self, z, s):
        """The digits that are still allowed."""
        forbidden = self.field.neighbours(z, s)
        allowed = DynArray()
        for digit in range(1, 10):
            if not forbidden.contains(digit):
                allowed.append(digit)
        return allowed

    def solve(self):
        """True, when the field could be filled."""
        z, s = self.next_free()
        if z == -1:
            return True
        allowed = self.possibilities(z, s)
        for i in range(len(allowed)):
            self.field.numbers[z][s] = allowed[i]
            if solve():
                return True
            self.field.numbers[z][s] = 0
        return False
