"""Reading puzzles however they were saved, a line at a time, so that a long file fits in memory."""

import os
import re
from collections.abc import Iterator
from itertools import chain

from ..validator import InvalidPuzzle
from .notation import BREAK, PUZZLE, ROW, TITLE, Notation
from .section import Section

MAX_LINE = 1_000_000
MAX_ROWS = 100  # of a misshapen grid, no more than this is kept for the error message


def grids_in_any_layout(path: str | os.PathLike[str]) -> Iterator[str]:
    """Yield each grid in a file, as `Reader` does. Raises `InvalidPuzzle` if it is not text."""
    lines = _lines(path)
    for outline in _outlines(path):  # this reads a section ahead of `lines`
        if outline:
            yield from Section(outline).grids(lines, MAX_ROWS)


def _outlines(path: str | os.PathLike[str]) -> Iterator[str]:
    """Yield each section of a file as the kinds of its lines, one character a line.

    A title ends a section. A blank line may lie between rows, bands or grids, so it ends
    one only if there is a whole grid on one side of it.
    """
    section, paragraph, height = "", "", 0
    kinds = (line.kind for line in _lines(path))
    for kind in chain(kinds, TITLE):  # the added title ends the last section
        if kind not in TITLE + BREAK + PUZZLE:
            paragraph += kind
            continue
        if len(paragraph) >= 9:
            yield section
            section = ""
        section += paragraph
        height += len(paragraph)
        is_ninth_row = paragraph and height == 9 and section.count(ROW) == 9
        if len(paragraph) >= 9 or is_ninth_row or kind != BREAK:
            yield section
            yield kind
            section, height = "", 0
        else:
            section += kind
        paragraph = ""


def _lines(path: str | os.PathLike[str]) -> Iterator[Notation]:
    """Yield each line of a file."""
    encoding = _encoding(path)
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    with open(path, encoding=encoding, errors=errors) as file:
        while line := file.readline(MAX_LINE):
            if re.search("[\0-\x08]", line):
                raise InvalidPuzzle(f"{path} is not a text file")
            if len(line) == MAX_LINE:
                raise InvalidPuzzle(f"{path} has a line of over {MAX_LINE:,} characters")
            yield Notation(line)


def _encoding(path: str | os.PathLike[str]) -> str:
    """Return UTF-16 if a file starts with its mark or with a zero byte, and else UTF-8."""
    with open(path, "rb") as file:
        start = file.read(2)
    if start == b"\xff\xfe" or start[1:] == b"\0":
        return "utf-16-le"
    if start.startswith((b"\xfe\xff", b"\0")):
        return "utf-16-be"
    return "utf-8"
