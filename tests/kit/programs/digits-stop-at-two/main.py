from stack import Stack


class Grid:
    """The nine by nine numbers."""

    def __init__(self, path):
        with open(path) as f:
            self.rows = [[int(w) for w in f.readline().split()] for _ in range(9)]

    def first_open(self):
        """Position of the first 0, or None."""
        for r in range(9):
            for c in range(9):
                if self.rows[r][c] == 0:
                    return r, c
        return None

    def neighbours(self, r, c):
        """Values of the other cells in the row, column and box."""
        found = Stack()
        for i in range(9):
            if i != c:
                found.push(self.rows[r][i])
            if i != r:
                found.push(self.rows[i][c])
        top, left = r - r % 3, c - c % 3
        for i in range(top, top + 3):
            for j in range(left, left + 3):
                if i != r and j != c:
                    found.push(self.rows[i][j])
        return found

    def display(self):
        for row in self.rows:
            print(*row)


class Referee:
    """Knows the rules."""

    def legal(self, grid):
        """Check the givens."""
        for r in range(9):
            for c in range(9):
                v = grid.rows[r][c]
                if v > 10:
                    return False
                if v != 0 and grid.neighbours(r, c).has(v):
                    return False
        return True

    def options(self, grid, r, c):
        """Candidates, smallest on top."""
        taken = grid.neighbours(r, c)
        result = Stack()
        for d in range(9, 1, -1):
            if not taken.has(d):
                result.push(d)
        return result


class Searcher:
    """Depth-first search."""

    def __init__(self, referee):
        self.referee = referee

    def fill(self, grid):
        """Complete the grid if that is possible."""
        spot = grid.first_open()
        if spot is None:
            return True
        r, c = spot
        todo = self.referee.options(grid, r, c)
        while not todo.is_empty():
            grid.rows[r][c] = todo.pop()
            if self.fill(grid):
                return True
            grid.rows[r][c] = 0
        return False


def main():
    referee = Referee()
    while True:
        grid = Grid(input("Puzzle file: "))
        if not referee.legal(grid):
            print("That puzzle is invalid.")
            continue
        if Searcher(referee).fill(grid):
            grid.display()
        else:
            print("There is no solution.")
        answer = input("Another one? ")
        if answer != "Y":
            break


if __name__ == "__main__":
    main()
