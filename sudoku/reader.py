"""Getting the puzzle out of a file."""

import os
from collections.abc import Iterator

from .extras.faults import file_fault
from .extras.layouts import grids_in_any_layout
from .validator import InvalidPuzzle

MAX_BYTES = 64 * 1024 * 1024


class Reader:
    """Reads a puzzle file. Whether its grid is a valid puzzle is for `Validator` to say.

    A *grid* is a string with a line for each row, and a space between the values in a row.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        """Prepare to read a file. Raises `InvalidPuzzle` unless it is plain text up to 64 MB."""
        self._path = path
        fault = file_fault(path, MAX_BYTES)  # Beyond the lab: a folder, rich text and more.
        if fault is not None:
            raise InvalidPuzzle(fault)

    def __iter__(self) -> Iterator[str]:
        """Yield the file's grids, for `for grid in reader`. Raises `InvalidPuzzle` if not text."""
        grid = self._read_nine_rows()
        if grid is not None:
            yield grid
        else:
            yield from grids_in_any_layout(self._path)  # Beyond the lab: commas, titles and more.

    def _read_nine_rows(self) -> str | None:
        """Return the grid, or None unless the file is just nine lines of nine numbers."""
        grid = ""
        rows = 0
        with open(self._path, encoding="ascii", errors="replace") as file:
            for line in file:
                row = line.strip()
                if rows == 9 or not self._is_nine_numbers(row):
                    return None
                grid += row + "\n"
                rows += 1
        return grid.strip() if rows == 9 else None

    def _is_nine_numbers(self, row: str) -> bool:
        """Return whether a row is nine numbers of one or two digits, with single spaces."""
        if row.count(" ") != 8:
            return False
        return all(value.isdigit() and len(value) <= 2 for value in row.split(" "))

    def has_several_grids(self) -> bool:
        """Return whether the file holds more than one grid. Raises `InvalidPuzzle` if none."""
        grids = iter(self)
        first_grid = next(grids, None)  # None if there is no next one
        if first_grid is None:
            raise InvalidPuzzle(f"{self._path} holds no grid of nine lines of nine numbers")
        second_grid = next(grids, None)
        return second_grid is not None
