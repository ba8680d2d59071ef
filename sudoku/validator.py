"""The checks that a puzzle must pass before anyone searches it."""

import re


class InvalidPuzzle(ValueError):
    """A file, or a puzzle in it, cannot be used. The message says what is wrong, and where."""


class Validator:
    """Checks a puzzle's shape, its values, and that no row, column or box repeats one."""

    def check(self, grid: str) -> str:
        """Return the 81 digits of a grid: lines of values with spaces between, 0 if open.

        Raises `InvalidPuzzle` at the first fault.

        >>> Validator().check("0 0 3 0 2 0 6 0 10")
        Traceback (most recent call last):
        sudoku.validator.InvalidPuzzle: row 1, column 9 holds 10, but a value is from 0 to 9
        """
        if not any(len(line.split()) == 9 for line in grid.splitlines()):
            found = len(grid.partition("\n")[0].split())
            raise InvalidPuzzle(
                f"not a grid: a row has 9 values, but its first line has {found}. "
                "Write 0 in each open cell, and nothing beside the rows"
            )
        digits = ""
        for row, line in enumerate(grid.splitlines(), start=1):
            if len(line.split()) != 9:
                raise InvalidPuzzle(f"row {row} has {len(line.split())} values, but a row has 9")
            for column, value in enumerate(line.split(), start=1):
                digits += self._digit(value, row, column)
        if len(digits) != 81:
            has_empty = len(digits) > 81 and any(not row.strip("0 ") for row in grid.splitlines())
            hint = ". An empty row, or a line of nine dashes, counts as one" if has_empty else ""
            raise InvalidPuzzle(f"found {len(digits) // 9} rows, but a puzzle has 9{hint}")
        self._check_repeats(digits)
        return digits

    def _digit(self, value: str, row: int, column: int) -> str:
        """Return the digit that a value stands for. Some programs save 5 as 05 or 5.0."""
        match = re.fullmatch(r"0*([0-9])(\.0+)?", value)
        if not match:
            raise InvalidPuzzle(
                f"row {row}, column {column} holds {value[:20]}, but a value is from 0 to 9"
            )
        return match[1]

    def _check_repeats(self, digits: str) -> None:
        """Compare each digit with its earlier occurrences, which are eight at most."""
        for second, digit in enumerate(digits):
            first = digits.find(digit)
            while digit != "0" and first < second:
                if unit := self._shared_unit(first, second):
                    cells = f"{self._cell_name(first)} and {self._cell_name(second)}"
                    raise InvalidPuzzle(f"{digit} is twice in {unit}, at {cells}")
                first = digits.find(digit, first + 1)

    def _shared_unit(self, first: int, second: int) -> str:
        """Return the name of a row, column or box that holds both cells, or "" if none does."""
        if first // 9 == second // 9:
            return f"row {first // 9 + 1}"
        if first % 9 == second % 9:
            return f"column {first % 9 + 1}"
        if first // 27 == second // 27 and first % 9 // 3 == second % 9 // 3:
            return f"box {first // 27 * 3 + first % 9 // 3 + 1}"
        return ""

    def _cell_name(self, index: int) -> str:
        return f"row {index // 9 + 1}, column {index % 9 + 1}"
