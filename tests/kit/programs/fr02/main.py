"""Sudoku with a flat board and used-digit tables."""

N = 9


class Tracker:
    """Remembers which digits each row, column and box has."""

    def __init__(self):
        self.rows = [[False] * 10 for _ in range(N)]
        self.cols = [[False] * 10 for _ in range(N)]
        self.boxes = [[False] * 10 for _ in range(N)]

    def box_of(self, pos):
        # boxes are numbered 0-8 across and then down
        return (pos // 27) * 3 + (pos % 9) // 3

    def free(self, pos, d):
        # True when no unit of this position has d yet
        return not (self.rows[pos // 9][d] or self.cols[pos % 9][d] or self.boxes[self.box_of(pos)][d])

    def mark(self, pos, d):
        # d is now used
        self.rows[pos // 9][d] = True
        self.cols[pos % 9][d] = True
        self.boxes[self.box_of(pos)][d] = True

    def unmark(self, pos, d):
        # d is available again
        self.rows[pos // 9][d] = False
        self.cols[pos % 9][d] = False
        self.boxes[self.box_of(pos)][d] = False


class Puzzle:
    """81 numbers in reading order."""

    def __init__(self, path):
        self.values = [0] * 81
        with open(path) as f:
            for i, token in enumerate(f.read().split()):
                self.values[i] = int(token)

    def register(self, tracker):
        """Enter the givens in the tracker. False if they break a rule."""
        for pos in range(81):
            d = self.values[pos]
            if d == 0:
                continue
            if d > 9 or not tracker.free(pos, d):
                return False
            tracker.mark(pos, d)
        return True

    def __str__(self):
        return "\n".join(" ".join(str(self.values[r * 9 + c]) for c in range(N)) for r in range(N))


class Search:
    """Depth first search over the positions 0 to 80."""

    def __init__(self, puzzle, tracker):
        self.puzzle = puzzle
        self.tracker = tracker

    def fill(self, pos):
        """Fill everything from pos onward."""
        if pos == 81:
            return True
        if self.puzzle.values[pos] != 0:
            return self.fill(pos + 1)
        for d in range(1, 10):
            if not self.tracker.free(pos, d):
                continue
            self.puzzle.values[pos] = d
            self.tracker.mark(pos, d)
            if self.fill(pos + 1):
                return True
            self.tracker.unmark(pos, d)
            self.puzzle.values[pos] = 0
        return False


class Menu:
    """Talks to the user."""

    def start(self):
        """Main loop."""
        going = True
        while going:
            tracker = Tracker()
            puzzle = Puzzle(input("Enter path: "))
            if not puzzle.register(tracker):
                print("INVALID puzzle")
                continue
            if Search(puzzle, tracker).fill(0):
                print(puzzle)
            else:
                print("NO SOLUTION")
            reply = input("Continue? ").upper()
            going = reply == "Y" or reply == "YES"


Menu().start()
