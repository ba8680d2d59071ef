#!/usr/bin/env python3
# sudoku solver - the grid is one string of 81 chars
import sys

DIGITS = "123456789"


class Cut:
    # pulls fields out of the string, like cut(1)

    def row(self, s, n):
        # nth row
        return s[n * 9:n * 9 + 9]

    def col(self, s, n):
        # nth column
        return s[n::9]

    def box(self, s, n):
        # nth box, left to right then down
        p = n // 3 * 27 + n % 3 * 3
        return s[p:p + 3] + s[p + 9:p + 12] + s[p + 18:p + 21]


class Lint:
    # sanity checks on input

    def dups(self, part):
        # uniq -d
        for d in DIGITS:
            if part.count(d) > 1:
                return True
        return False

    def ok(self, s):
        if "X" in s:
            return False
        cut = Cut()
        for n in range(9):
            if self.dups(cut.row(s, n)) or self.dups(cut.col(s, n)) or self.dups(cut.box(s, n)):
                return False
        return True


class Job:
    # the search, result goes in self.out

    def __init__(self):
        self.cut = Cut()
        self.out = ""

    def free(self, s, i):
        # digits still available at offset i
        r, c = i // 9, i % 9
        used = self.cut.row(s, r) + self.cut.col(s, c) + self.cut.box(s, r // 3 * 3 + c // 3)
        return "".join(d for d in DIGITS if d not in used)

    def run(self, s):
        # recurse on the first 0
        i = s.find("0")
        if i < 0:
            self.out = s
            return True
        for d in self.free(s, i):
            if self.run(s[:i] + d + s[i + 1:]):
                return True
        return False


class Tty:
    # in and out

    def slurp(self, path):
        # anything over 9 is stored as X
        s = ""
        with open(path) as fh:
            for w in fh.read().split():
                s += w if int(w) <= 9 else "X"
        return s

    def echo(self, s):
        for n in range(0, 81, 9):
            print(" ".join(s[n:n + 9]))

    def loop(self):
        # until the user says no
        while True:
            s = self.slurp(sys.argv[1])
            if not Lint().ok(s):
                print("error: invalid grid")
                continue
            job = Job()
            if job.run(s):
                self.echo(job.out)
            else:
                print("no solution")
            if input("continue [y/N]? ") not in ("Y", "y", "yes"):
                sys.exit(0)


if __name__ == "__main__":
    Tty().loop()
