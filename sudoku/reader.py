"""Getting the puzzle out of a file."""

import os
from collections.abc import Iterator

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
        if os.path.isdir(path):
            raise InvalidPuzzle(f"{path} is a folder, not a file")
        if not os.path.isfile(path):
            raise InvalidPuzzle(f"there is no file {path}")
        if os.path.getsize(path) > MAX_BYTES:
            raise InvalidPuzzle(f"{path} is over the limit of 64 MB")
        try:
            with open(path, "rb") as file:
                first_bytes = file.read(5)
        except OSError as error:
            raise InvalidPuzzle(f"{path} cannot be read: {error.strerror}") from None
        if first_bytes == b"{\\rtf":  # as TextEdit and WordPad save a file
            raise InvalidPuzzle(f"{path} is rich text; save it as plain text")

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
        """Return whether a row is nine numbers below 100, with one space between each two."""
        if row.count(" ") != 8:
            return False
        return all(value.isdigit() and len(value) <= 2 for value in row.split(" "))

    def has_several_grids(self) -> bool:
        """Return whether the file holds more than one grid. Raises `InvalidPuzzle` if none."""
        grids = iter(self)
        if next(grids, None) is None:
            raise InvalidPuzzle(f"{self._path} holds no grid of nine lines of nine numbers")
        return next(grids, None) is not None
