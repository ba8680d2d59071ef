"""The grid: 81 cells, each of which knows the row, column and box that it lies in."""

from collections.abc import Iterator

from .candidate_set import CandidateSet
from .linked_list import LinkedList


class Cell:
    """One square of a `Board`. It keeps its three units up to date as its digit changes.

    A *unit* is a row, a column or a box, and its nine cells share one set: the digits it lacks.
    """

    __slots__ = ("_box", "_column", "_row", "digit", "index")

    def __init__(
        self, index: int, row: CandidateSet, column: CandidateSet, box: CandidateSet
    ) -> None:
        """@private Only a Board makes cells."""
        self.index = index
        """Where the cell comes in row-major order, from 0 to 80."""
        self.digit = 0
        """The cell's digit, or 0 while it is open. Change it with `place` and `clear`."""
        self._row = row
        self._column = column
        self._box = box

    def candidates(self) -> CandidateSet:
        """Return the digits that the cell's row, column and box do not hold yet."""
        return self._row.common(self._column, self._box)

    def place(self, digit: int) -> None:
        """Put a digit in the cell. The cell must be open, and the digit one of its candidates."""
        self.digit = digit
        self._row.discard(digit)
        self._column.discard(digit)
        self._box.discard(digit)

    def clear(self) -> None:
        """Make the cell open again."""
        if self.digit:
            self._row.add(self.digit)
            self._column.add(self.digit)
            self._box.add(self.digit)
            self.digit = 0

    def __repr__(self) -> str:
        return f"<Cell {self.index}: {self.digit or 'open'}>"


class Board:
    """A Sudoku grid in which no row, column or box repeats a digit."""

    def __init__(self, digits: str) -> None:
        """Make a board from 81 digits in row-major order, with 0 or a dot for an open cell.

        Raises ValueError for any other text, or if a row, column or box repeats a digit.
        """
        if len(digits) != 81 or digits.strip(".0123456789"):
            raise ValueError(f"a board is 81 digits, not {digits!r}")
        rows, columns, boxes = self._empty_units(), self._empty_units(), self._empty_units()
        self._cells: LinkedList[Cell] = LinkedList()
        for index, digit in enumerate(map(int, digits.replace(".", "0"))):
            row, column = divmod(index, 9)
            cell = Cell(index, rows[row], columns[column], boxes[row // 3 * 3 + column // 3])
            if digit:
                if digit not in cell.candidates():
                    raise ValueError(f"the {digit} at index {index} repeats an earlier one")
                cell.place(digit)
            self._cells.append(cell)

    def open_cells(self) -> LinkedList[Cell]:
        """Return a new list of the cells that have no digit, in row-major order."""
        return LinkedList(cell for cell in self if not cell.digit)

    def digits(self) -> str:
        """Return the 81 digits in row-major order, with 0 for an open cell."""
        return "".join(str(cell.digit) for cell in self)

    def _empty_units(self) -> LinkedList[CandidateSet]:
        """Return nine units that lack every digit."""
        return LinkedList(CandidateSet(range(1, 10)) for _ in range(9))

    def __len__(self) -> int:
        """@public Return the number of cells, 81."""
        return len(self._cells)

    def __contains__(self, cell: object) -> bool:
        """@public Return whether a `Cell` is one of this board's."""
        return cell in self._cells

    def __iter__(self) -> Iterator[Cell]:
        """@public Yield the cells in row-major order."""
        return iter(self._cells)

    def __str__(self) -> str:
        """@public Return the board in the file format: nine lines of nine numbers."""
        digits = self.digits()
        return "\n".join(" ".join(digits[start : start + 9]) for start in range(0, 81, 9))

    def __repr__(self) -> str:
        """@public Return the call that would make this board."""
        return f"Board({self.digits()!r})"
