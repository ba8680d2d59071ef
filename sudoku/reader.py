"""Getting puzzles out of a file, a line at a time, so that a long file takes no more memory."""

import os
import re
from collections.abc import Iterator
from itertools import chain

from .notation import BREAK, PUZZLE, ROW, TITLE, Notation
from .section import Section
from .validator import InvalidPuzzle

MAX_BYTES = 64 * 1024 * 1024
MAX_LINE = 1_000_000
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
        lines = self._lines()
        for outline in filter(None, self._outlines()):  # this reads a section ahead of `lines`
            yield from Section(outline).grids(lines, MAX_ROWS)

    def _outlines(self) -> Iterator[str]:
        """Yield each section of the file as the kinds of its lines, one character a line.

        A title ends a section. A blank line may lie between rows, bands or grids, so it ends
        one only if there is a whole grid on one side of it.
        """
        section, paragraph, height = "", "", 0
        for kind in chain((line.kind for line in self._lines()), TITLE):
            if kind not in TITLE + BREAK + PUZZLE:
                paragraph += kind
                continue
            if len(paragraph) >= 9:
                yield section
                section = ""
            section += paragraph
            height += len(paragraph)
            is_whole = len(paragraph) >= 9 or (paragraph and height == 9 == section.count(ROW))
            if is_whole or kind != BREAK:
                yield section
                yield kind
                section, height = "", 0
            else:
                section += kind
            paragraph = ""

    def _lines(self) -> Iterator[Notation]:
        """Yield each line of the file."""
        errors = "surrogateescape" if self._encoding == "utf-8" else "replace"
        with open(self._path, encoding=self._encoding, errors=errors) as file:
            while line := file.readline(MAX_LINE):
                if re.search("[\0-\x08]", line):
                    raise InvalidPuzzle(f"{self._path} is not a text file")
                if len(line) == MAX_LINE:
                    raise InvalidPuzzle(f"{self._path} has a line of over {MAX_LINE:,} characters")
                yield Notation(line)
