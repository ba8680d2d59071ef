"""Sudoku, with one class for each rule of the game."""
from rules import Referee


class Paper:
    """The grid that we pencil digits into."""

    def __init__(self, path):
        with open(path) as handle:
            lines = handle.read().strip().splitlines()
        self.grid = [[int(item) for item in line.split()] for line in lines]

    def next_gap(self, row):
        """The first open cell of a row."""
        for column in range(9):
            if self.grid[row][column] == 0:
                return (row, column)
        return None

    def display(self):
        """Print the nine rows."""
        for row in self.grid:
            print("  ".join(str(item) for item in row))


class Player:
    """Pencils a digit in, asks the referee, and rubs it out if need be."""

    def __init__(self, paper, referee):
        self.paper = paper
        self.referee = referee

    def play(self):
        """Return True once the paper is complete."""
        for row in range(9):
            if not self.play_row(row):
                return False
        return True

    def play_row(self, row):
        """Complete one row."""
        gap = self.paper.next_gap(row)
        if gap is None:
            return True
        row, column = gap
        for digit in range(1, 10):
            self.paper.grid[row][column] = digit
            if self.referee.allows(self.paper.grid, row, column) and self.play_row(row):
                return True
        self.paper.grid[row][column] = 0
        return False


def wants_more():
    """Ask whether to go on."""
    response = input("Shall we continue? ")
    return response in ("Y", "y", "yes")


def main():
    """Run the dialogue."""
    referee = Referee()
    while True:
        paper = Paper(input("Where is the puzzle? "))
        if not referee.approves(paper.grid):
            print("I am afraid that puzzle is invalid.")
            continue
        if Player(paper, referee).play():
            paper.display()
        else:
            print("That puzzle has no solution.")
        if not wants_more():
            return


if __name__ == "__main__":
    main()
