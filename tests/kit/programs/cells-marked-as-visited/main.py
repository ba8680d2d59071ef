# Sudoku solver
# lab section 3

SIZE = 9
BOX = 3


class NumberSet:
    # set of digits made from booleans
    def __init__(self):
        self.flags = [False] * (SIZE + 1)

    def add(self, n):
        # put n in
        self.flags[n] = True

    def remove(self, n):
        # take n out
        self.flags[n] = False

    def contains(self, n):
        return self.flags[n]


class Tracker:
    # remembers which digits are used where
    def __init__(self):
        self.rows = [NumberSet() for i in range(SIZE)]
        self.cols = [NumberSet() for i in range(SIZE)]
        self.boxes = [NumberSet() for i in range(SIZE)]

    def sets_of(self, r, c):
        # the three sets for a cell
        return self.rows[r], self.cols[c], self.boxes[r // BOX * BOX + c // BOX]

    def free(self, r, c, n):
        for s in self.sets_of(r, c):
            if s.contains(n):
                return False
        return True

    def mark(self, r, c, n):
        for s in self.sets_of(r, c):
            s.add(n)

    def unmark(self, r, c, n):
        for s in self.sets_of(r, c):
            s.remove(n)

    def start(self, table):
        # enter the givens, False if they break a rule
        for r in range(SIZE):
            for c in range(SIZE):
                n = table[r][c]
                if n > 9 or (n > 0 and not self.free(r, c, n)):
                    return False
                if n > 0:
                    self.mark(r, c, n)
        return True


class Engine:
    # the search
    def __init__(self, table, tracker):
        self.table = table
        self.tracker = tracker
        self.visited = [NumberSet() for i in range(SIZE)]

    def search(self, r, c):
        # work on cell r, c
        if r == SIZE:
            return True
        if c == SIZE:
            return self.search(r + 1, 0)
        if self.table[r][c] != 0:
            return self.search(r, c + 1)
        # DFS keeps track of where it has been
        if self.visited[r].contains(c):
            return False
        self.visited[r].add(c)
        for n in range(1, SIZE + 1):
            if self.tracker.free(r, c, n):
                self.table[r][c] = n
                self.tracker.mark(r, c, n)
                if self.search(r, c + 1):
                    return True
                self.tracker.unmark(r, c, n)
                self.table[r][c] = 0
        return False


def main():
    # input and output
    while True:
        with open(input("File path: ")) as f:
            table = [[int(x) for x in line.split()] for line in f if line.strip()]
        tracker = Tracker()
        if not tracker.start(table):
            print("INVALID")
            continue
        if Engine(table, tracker).search(0, 0):
            for r in range(SIZE):
                print(*table[r][:SIZE])
        else:
            print("NO SOLUTION")
        if input("Continue? ") not in ("Y", "y", "yes"):
            break


main()
