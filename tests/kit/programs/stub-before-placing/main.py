class Puzzle:
    """Keeps the numbers."""

    def __init__(self, location):
        with open(location) as f:
            self.spots = [[int(s) for s in f.readline().split()] for _ in range(9)]

    def empty_spot(self):
        """Find a zero."""
        for a in range(9):
            for b in range(9):
                if self.spots[a][b] == 0:
                    return a, b
        return None

    def view(self):
        for a in range(9):
            print(" ".join(str(s) for s in self.spots[a]))


class Tester:
    """Sudoku rules."""

    def can_place(self, puzzle, a, b, num):
        """TODO row, column, box"""
        return True

    def puzzle_ok(self, puzzle):
        """TODO duplicates"""
        for row in puzzle.spots:
            for s in row:
                if s > 9:
                    return False
        return True


class Backtrack:
    """From the pseudocode in the lab."""

    def run(self, puzzle):
        spot = puzzle.empty_spot()
        if spot == None:
            return True
        a, b = spot
        for num in range(1, 10):
            if Tester().can_place(puzzle, a, b, num):
                puzzle.spots[a][b] = num
                if self.run(puzzle):
                    return True
                puzzle.spots[a][b] = 0
        return False


def main():
    while True:
        p = Puzzle(input("Location of puzzle: "))
        if not Tester().puzzle_ok(p):
            print("Invalid")
            continue
        if Backtrack().run(p):
            p.view()
        else:
            print("No solution")
        if input("Continue? ") not in ("Y", "y", "yes"):
            break


main()
