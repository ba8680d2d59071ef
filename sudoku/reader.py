"""Getting puzzles out of a file, a line at a time, so that a long file takes no more memory."""

import os
import re
from collections.abc import Iterator
from itertools import chain, islice, repeat

from .notation import TITLE, values_of
from .validator import InvalidPuzzle

MAX_BYTES = 64 * 1024 * 1024
MAX_LINE = 10_000
MAX_ROWS = 100  # of a misshapen grid, no more than this is kept for the error message


class Reader:
    """Finds the grids in a file. Whether a grid is a valid puzzle is for `Validator` to say."""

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
                start = file.read(5)
        except OSError as error:
            raise InvalidPuzzle(f"{path} cannot be read: {error.strerror}") from None
        if start == b"{\\rtf":
            raise InvalidPuzzle(f"{path} is rich text; save it as plain text")
        self._encoding = "utf-8"
        if start.startswith(b"\xff\xfe") or start[1:2] == b"\0":
            self._encoding = "utf-16-le"
        elif start.startswith((b"\xfe\xff", b"\0")):
            self._encoding = "utf-16-be"

    def __iter__(self) -> Iterator[str]:
        """@public Yield each grid, as lines of values with spaces between and 0 if open.

        Raises `InvalidPuzzle` if the file turns out not to be text.
        """
        rows = (line for line in self._lines() if line not in ("", TITLE))
        for height in self._section_heights():
            first = next(rows)
            section = chain(repeat(first, 1), islice(rows, height - 1))
            if height % 9 == 0 and len(first.split()) == 9:
                for _ in range(height // 9):
                    yield "\n".join(islice(section, 9))
            else:  # there is no telling where a grid starts, so the section counts as one
                yield "\n".join(row for number, row in enumerate(section) if number < MAX_ROWS)

    def _section_heights(self) -> Iterator[int]:
        """Yield the number of rows in each stretch of the file that stands apart from the rest.

        A blank line may lie between rows, bands or grids. It ends a section only if there
        is a whole grid on one side of it.
        """
        height = 0
        for rows, titled in self._paragraphs():
            if height and (titled or height >= 9 or rows >= 9):
                yield height
                height = 0
            height += rows
        if height:
            yield height

    def _paragraphs(self) -> Iterator[tuple[int, bool]]:
        """Yield the length of each run of rows, and whether a title stands before it."""
        rows, titled = 0, False
        for line in self._lines():
            if line not in ("", TITLE):
                rows += 1
                continue
            if rows:
                yield rows, titled
                rows, titled = 0, False
            titled = titled or line == TITLE
        yield rows, titled

    def _lines(self) -> Iterator[str]:
        """Yield each line's values. A puzzle on one line comes as nine rows between titles."""
        errors = "surrogateescape" if self._encoding == "utf-8" else "replace"
        with open(self._path, encoding=self._encoding, errors=errors) as file:
            while line := file.readline(MAX_LINE):
                if re.search("[\0-\x08]", line):
                    raise InvalidPuzzle(f"{self._path} is not a text file")
                if len(line) == MAX_LINE:
                    raise InvalidPuzzle(f"{self._path} has a line of over {MAX_LINE:,} characters")
                values = values_of(line)
                if values.count(" ") < 40:
                    yield values
                    continue
                yield TITLE
                if values.count(" ") == 80:
                    yield from (row[0].strip() for row in re.finditer(r"(\S+ ?){9}", values))
                else:
                    yield values
                yield TITLE
