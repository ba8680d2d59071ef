"""The grid: 81 cells, each of which knows the row, column and box that it lies in."""

from collections.abc import Iterator

from .candidate_set import CandidateSet
from .linked_list import LinkedList


def box_of(row: int, column: int) -> int:
    """Return a cell's box, from 0 to 8 in reading order. Rows and columns count from 0."""
    return 3 * (row // 3) + column // 3


class Cell:
    """One square of a `Board`.

    The nine cells of a row share one `CandidateSet`: the digits that the row still lacks.
    So do those of a column, and of a box. A cell keeps its three sets up to date.
    """

    def __init__(
        self, index: int, row: CandidateSet, column: CandidateSet, box: CandidateSet
    ) -> None:
        """Make an open cell. Its index counts from 0 to 80, row by row."""
        self.index = index
        self.digit = 0  # 0 while the cell is open. Change it only with place and clear.
        self._row = row
        self._column = column
        self._box = box

    def candidates(self) -> CandidateSet:
        """Return the digits that the cell's row, column and box all lack."""
        return self._row.common(self._column, self._box)

    def place(self, digit: int) -> None:
        """Put a digit in the cell. The cell must be open, and the digit one of its candidates."""
        self.digit = digit
        self._row.discard(digit)
        self._column.discard(digit)
        self._box.discard(digit)

    def clear(self) -> None:
        """Make the cell open again."""
        if self.digit != 0:
            self._row.add(self.digit)
            self._column.add(self.digit)
            self._box.add(self.digit)
            self.digit = 0


class Board:
    """A Sudoku grid in which no row, column or box repeats a digit."""

    def __init__(self, digits: str) -> None:
        """Make a board from 81 digits, row by row, with 0 or a dot for an open cell.

        Raises ValueError for any other text, or if a row, column or box repeats a digit.
        """
        if len(digits) != 81 or any(mark not in ".0123456789" for mark in digits):
            raise ValueError(f"a board is 81 digits, not {digits!r}")
        rows = self._nine_full_sets()
        columns = self._nine_full_sets()
        boxes = self._nine_full_sets()
        self._cells = LinkedList()
        for index, mark in enumerate(digits):
            row, column = divmod(index, 9)
            cell = Cell(index, rows[row], columns[column], boxes[box_of(row, column)])
            is_given = mark not in ".0"
            if is_given:
                if int(mark) not in cell.candidates():
                    raise ValueError(f"the {mark} at index {index} repeats an earlier one")
                cell.place(int(mark))
            self._cells.append(cell)

    def _nine_full_sets(self) -> LinkedList:
        """Return nine sets of the digits 1 to 9. An empty row, column or box lacks them all."""
        return LinkedList(CandidateSet(range(1, 10)) for _ in range(9))

    def open_cells(self) -> LinkedList:
        """Return a new list of the cells that have no digit, row by row."""
        return LinkedList(cell for cell in self if cell.digit == 0)

    def digits(self) -> str:
        """Return the 81 digits, row by row, with 0 for an open cell."""
        return "".join(str(cell.digit) for cell in self)

    def __iter__(self) -> Iterator[Cell]:
        """Yield the cells row by row, for `for cell in board`."""
        return iter(self._cells)

    def __str__(self) -> str:
        """Return the board as in a puzzle file: nine lines of nine numbers."""
        text = ""
        for cell in self:
            ends_a_row = cell.index % 9 == 8
            text += str(cell.digit) + ("\n" if ends_a_row else " ")
        return text.strip()
