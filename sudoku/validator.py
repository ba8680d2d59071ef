"""The checks that a puzzle must pass before anyone searches it."""

import re

from .board import box_of
from .extras.faults import height_fault, width_fault  # Beyond the lab: two long messages.


class InvalidPuzzle(ValueError):
    """A file, or a puzzle in it, cannot be used. The message says what is wrong, and where."""


class Validator:
    """Checks a puzzle's shape, its values, and that no row, column or box repeats one."""

    def check(self, grid: str) -> str:
        """Return a grid's 81 digits, row by row. Raises `InvalidPuzzle` at the first fault.

        >>> Validator().check("0 0 3 0 2 0 6 0 10")
        Traceback (most recent call last):
        sudoku.validator.InvalidPuzzle: row 1, column 9 holds 10, but a value is from 0 to 9
        """
        if not any(len(line.split()) == 9 for line in grid.splitlines()):
            raise InvalidPuzzle(width_fault(grid))
        digits = ""
        for row, line in enumerate(grid.splitlines(), start=1):
            if len(line.split()) != 9:
                raise InvalidPuzzle(f"row {row} has {len(line.split())} values, but a row has 9")
            for column, value in enumerate(line.split(), start=1):
                digits += self._digit(value, row, column)
        if len(grid.splitlines()) != 9:
            raise InvalidPuzzle(height_fault(grid))
        self._check_repeats(digits)
        return digits

    def _digit(self, value: str, row: int, column: int) -> str:
        """Return the digit that a value stands for, and refuse any other value."""
        # Some programs save 5 as 05 or 5.0, so zeros may come before it, and .0 after it.
        match = re.fullmatch(r"0*(?P<digit>[0-9])(\.0+)?", value)
        if not match:
            raise InvalidPuzzle(
                f"row {row}, column {column} holds {value[:20]}, but a value is from 0 to 9"
            )
        return match["digit"]

    def _check_repeats(self, digits: str) -> None:
        """Refuse two equal digits that share a row, a column or a box."""
        for index, digit in enumerate(digits):
            if digit == "0":
                continue
            for earlier in range(index):
                if digits[earlier] == digit:
                    self._check_apart(digit, earlier, index)

    def _check_apart(self, digit: str, index: int, other_index: int) -> None:
        """Refuse two cells that both hold `digit`, if they share a row, a column or a box."""
        row, column = divmod(index, 9)  # the quotient and the remainder
        other_row, other_column = divmod(other_index, 9)
        if row == other_row:
            where = f"row {row + 1}"
        elif column == other_column:
            where = f"column {column + 1}"
        elif box_of(row, column) == box_of(other_row, other_column):
            where = f"box {box_of(row, column) + 1}"
        else:
            return
        raise InvalidPuzzle(
            f"{digit} is twice in {where}, at row {row + 1}, column {column + 1} "
            f"and row {other_row + 1}, column {other_column + 1}"
        )
