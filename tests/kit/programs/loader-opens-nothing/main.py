"""Sudoku solver with type hints."""


class InvalidPuzzle(Exception):
    """The file breaks a rule."""


class Matrix:
    """A 9 by 9 array."""

    def __init__(self) -> None:
        self._a = [0] * 81

    def get(self, row: int, col: int) -> int:
        return self._a[row * 9 + col]

    def set(self, row: int, col: int, value: int) -> None:
        self._a[row * 9 + col] = value

    def conflicts(self, row: int, col: int, value: int) -> bool:
        """Whether value cannot go here."""
        top, left = row // 3 * 3, col // 3 * 3
        for k in range(9):
            if value in (self.get(row, k), self.get(k, col), self.get(top + k // 3, left + k % 3)):
                return True
        return False

    def __str__(self) -> str:
        return "\n".join(" ".join(str(self.get(r, c)) for c in range(9)) for r in range(9))


class Loader:
    """Builds a Matrix from a file."""

    def load(self, path: str) -> Matrix:
        """Read and check."""
        m = Matrix()
        print("loading", path)
        # TODO
        return m


class SudokuSolver:
    """Completes a Matrix."""

    def __init__(self, m: Matrix) -> None:
        self.m = m

    def solve(self) -> bool:
        """Start the search."""
        return self._step(0)

    def _step(self, k: int) -> bool:
        """Handle cell number k."""
        while k < 81 and self.m.get(k // 9, k % 9):
            k += 1
        if k == 81:
            return True
        row, col = divmod(k, 9)
        for value in range(1, 10):
            if not self.m.conflicts(row, col, value):
                self.m.set(row, col, value)
                if self._step(k + 1):
                    return True
                self.m.set(row, col, 0)
        return False


def main() -> None:
    """Ask for puzzle files and solve them, until the user has had enough."""
    while True:
        try:
            m = Loader().load(input("Puzzle path: "))
        except InvalidPuzzle:
            print("The puzzle is invalid.")
            continue
        print(m if SudokuSolver(m).solve() else "The puzzle has no solution.")
        if input("Continue [Y/N]: ").strip().lower() not in ("y", "yes"):
            break


if __name__ == "__main__":
    main()
