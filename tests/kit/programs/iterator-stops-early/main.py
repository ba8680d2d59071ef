"""The Sudoku lab. Open lab.html to read what to build.

Run it with:    python main.py
Check it with:  python -m pytest
"""
from bag import Bag
from groups import RowRule, ColumnRule, BoxRule


class SudokuSolver:
    """Solves with a tuple of rules."""

    def __init__(self, numbers):
        self.numbers = numbers
        self.rules = (RowRule(numbers), ColumnRule(numbers), BoxRule(numbers))

    def starts_ok(self):
        """Ask every rule about every cell."""
        for r in range(9):
            for c in range(9):
                if self.numbers[r][c] > 9:
                    return False
                for rule in self.rules:
                    if rule.repeated(r, c):
                        return False
        return True

    def legal_digits(self, r, c):
        """Bag of the digits no rule objects to."""
        digits = Bag()
        for d in range(1, 10):
            if all(rule.allows(r, c, d) for rule in self.rules):
                digits.put(d)
        return digits

    def solve(self, n=0):
        """n counts the cells from 0 to 80."""
        if n == 81:
            return True
        r, c = n // 9, n % 9
        if self.numbers[r][c] != 0:
            return self.solve(n + 1)
        for d in self.legal_digits(r, c):
            self.numbers[r][c] = d
            if self.solve(n + 1):
                return True
            self.numbers[r][c] = 0
        return False


def read_numbers(path):
    rows = []
    with open(path) as f:
        for line in f:
            rows.append([int(x) for x in line.split()])
    return rows


def main() -> None:
    """Ask for puzzle files and solve them, until the user has had enough."""
    while True:
        numbers = read_numbers(input("Enter path: "))
        solver = SudokuSolver(numbers)
        if not solver.starts_ok():
            print("Puzzle is invalid")
            continue
        if solver.solve():
            for row in numbers:
                print(*row)
        else:
            print("Puzzle has no solution")
        response = input("Continue? ")
        if response.lower() not in ("y", "yes"):
            break


if __name__ == "__main__":
    main()
