"""Reading a puzzle in any notation that the model answer takes."""

from itertools import islice
from pathlib import Path

from labkit.errors import KitError
from sudoku import InvalidPuzzle, Reader, Validator


def read_any(path: Path) -> str:
    """Return the 81 digits of the one valid puzzle in a file. Raises KitError."""
    try:
        grids = list(islice(Reader(path), 2))
        if len(grids) != 1:
            found = "several puzzles" if grids else "no puzzle"
            raise KitError(f"{path} holds {found}; give it one")
        return Validator().check(grids[0])
    except InvalidPuzzle as error:
        raise KitError(f"invalid: {error}") from None
