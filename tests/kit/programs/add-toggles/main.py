"""Sudoku by depth-first search. The grid is one flat array of 81."""

from pathlib import Path


class BitSet:
    """Set of small ints kept in the bits of one int."""

    def __init__(self, bits: int = 0) -> None:
        self._bits = bits

    def add(self, n: int) -> None:
        self._bits ^= 1 << n

    def __contains__(self, n: int) -> bool:
        return (self._bits >> n) & 1 == 1

    def complement(self) -> "BitSet":
        """The digits 1-9 that are not in this set."""
        return BitSet(~self._bits & 0b1111111110)

    def __iter__(self):
        """Members, smallest first."""
        for n in range(10):
            if n in self:
                yield n


class Geometry:
    """Index arithmetic. Each method gives the kth cell of the group that i is in."""

    @staticmethod
    def in_row(i: int, k: int) -> int:
        return i // 9 * 9 + k

    @staticmethod
    def in_col(i: int, k: int) -> int:
        return k * 9 + i % 9

    @staticmethod
    def in_box(i: int, k: int) -> int:
        """Boxes are numbered like reading."""
        corner = i // 27 * 27 + i % 9 // 3 * 3
        return corner + k // 3 * 9 + k % 3


class Puzzle:
    """The cells and the rules."""

    def __init__(self, text: str) -> None:
        self.cells = [int(word) for word in text.split()]

    def seen_from(self, i: int) -> BitSet:
        """Everything that shares a group with cell i."""
        seen = BitSet()
        for k in range(9):
            for j in (Geometry.in_row(i, k), Geometry.in_col(i, k), Geometry.in_box(i, k)):
                if j != i:
                    seen.add(self.cells[j])
        return seen

    def well_formed(self) -> bool:
        """No big values and no repeats."""
        if max(self.cells) > 9:
            return False
        for i, value in enumerate(self.cells):
            if value and value in self.seen_from(i):
                return False
        return True

    def __str__(self) -> str:
        text = ""
        for i, value in enumerate(self.cells):
            text += str(value) + ("\n" if i % 9 == 8 else " ")
        return text


class Search:
    """Backtracking over the cell index."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle

    def fill(self, i: int = 0) -> bool:
        """Fill cells i and up."""
        if i == 81:
            return True
        cells = self.puzzle.cells
        if cells[i] != 0:
            return self.fill(i + 1)
        for digit in self.puzzle.seen_from(i).complement():
            cells[i] = digit
            if self.fill(i + 1):
                return True
            cells[i] = 0
        return False


class Console:
    """All input and output."""

    def ask_puzzle(self) -> Puzzle:
        """Keep asking until the puzzle is a good one."""
        while True:
            puzzle = Puzzle(Path(input("path> ")).read_text())
            if puzzle.well_formed():
                return puzzle
            print("invalid puzzle")

    def run(self) -> None:
        """Main loop."""
        again = True
        while again:
            puzzle = self.ask_puzzle()
            print(puzzle if Search(puzzle).fill() else "no solution")
            again = input("again?> ").strip().lower() in ("y", "yes")


if __name__ == "__main__":
    Console().run()
