"""Sudoku. I could not get the recursion to work so I used an index that moves back and forward."""


class Table:
    """81 numbers"""

    def __init__(self, path):
        with open(path) as f:
            self.v = [int(t) for t in f.read().split()]
        self.given = [n != 0 for n in self.v]

    def print(self):
        """nine lines"""
        for i in range(81):
            print(self.v[i], end="\n" if i % 9 == 8 else " ")


class Judge:
    """rules"""

    def okay(self, t, i):
        """is the number at i different from its row, column and box"""
        r, c = i // 9, i % 9
        for k in range(9):
            for j in (r * 9 + k, k * 9 + c, (r // 3 * 3 + k // 3) * 9 + c // 3 * 3 + k % 3):
                if j != i and t.v[j] == t.v[i]:
                    return False
        return True

    def start_okay(self, t):
        for i in range(81):
            if t.v[i] > 9 or t.given[i] and not self.okay(t, i):
                return False
        return True


class Walker:
    """backtracking"""

    def walk(self, t):
        judge = Judge()
        i = 0
        step = 1
        while 0 <= i < 81:
            if not t.given[i]:
                t.v[i] += 1
                while t.v[i] <= 9 and not judge.okay(t, i):
                    t.v[i] += 1
                if t.v[i] > 9:
                    t.v[i] = 0
                    step = -1
                else:
                    step = 1
            i += step
        return i == 81


def main():
    while True:
        t = Table(input("Puzzle path: "))
        if not Judge().start_okay(t):
            print("Invalid.")
            continue
        if Walker().walk(t):
            t.print()
        else:
            print("No solution.")
        if input("Again? ") not in ("Y", "y", "yes"):
            break


main()
