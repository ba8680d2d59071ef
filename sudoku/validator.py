"""The checks that a puzzle must pass before anyone searches it."""

import re

from .board import box_of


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
        self._check_is_grid(grid)
        digits = ""
        for row, line in enumerate(grid.splitlines(), start=1):
            if len(line.split()) != 9:
                raise InvalidPuzzle(f"row {row} has {len(line.split())} values, but a row has 9")
            for column, value in enumerate(line.split(), start=1):
                digits += self._digit(value, row, column)
        self._check_height(grid)
        self._check_repeats(digits)
        return digits

    def _check_is_grid(self, grid: str) -> None:
        """Refuse a text in which not even one line has nine values."""
        for line in grid.splitlines():
            if len(line.split()) == 9:
                return
        first_line = grid.split("\n")[0]
        raise InvalidPuzzle(
            f"not a grid: a row has 9 values, but its first line has {len(first_line.split())}. "
            "Write 0 in each open cell, and nothing beside the rows"
        )

    def _digit(self, value: str, row: int, column: int) -> str:
        """Return the digit that a value stands for, and refuse any other value."""
        match = re.fullmatch(r"0*([0-9])(\.0+)?", value)  # 5, or as some programs save it, 05, 5.0
        if not match:
            raise InvalidPuzzle(
                f"row {row}, column {column} holds {value[:20]}, but a value is from 0 to 9"
            )
        return match.group(1)

    def _check_height(self, grid: str) -> None:
        """Refuse a grid with too few rows or too many."""
        rows = len(grid.splitlines())
        if rows == 9:
            return
        message = f"found {rows} rows, but a puzzle has 9"
        has_empty_row = any(line.strip("0 ") == "" for line in grid.splitlines())
        if rows > 9 and has_empty_row:
            message += ". An empty row, or a line of nine dashes, counts as one"
        raise InvalidPuzzle(message)

    def _check_repeats(self, digits: str) -> None:
        """Refuse two equal digits that share a row, a column or a box."""
        for second, digit in enumerate(digits):
            if digit == "0":
                continue
            for first in range(second):
                if digits[first] == digit:
                    self._check_apart(digit, first, second)

    def _check_apart(self, digit: str, first: int, second: int) -> None:
        """Refuse two cells with this digit, each an index from 0 to 80, if they clash."""
        row, column = divmod(first, 9)  # the quotient and the remainder
        other_row, other_column = divmod(second, 9)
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
