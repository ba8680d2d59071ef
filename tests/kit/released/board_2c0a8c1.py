"""The board of the three-in-a-row lab. Use this file as it is; do not change it.

A board is a square of cells, each `BLUE`, `WHITE` or `EMPTY`. The cells that are filled at the
start are its *givens*. Rows and columns count from 0, so row 0, column 0 is the top left.

>>> board = Board(["B---", "--W-", "----", "-W--"])
>>> board.setCell(0, 1, WHITE)
>>> board.getRow(0)
'BW--'

The board knows no rule of the puzzle and lets you put three blues side by side.
Checking the rules is your solver's job.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

__all__ = ["BLUE", "WHITE", "EMPTY", "Board", "BoardError"]

BLUE = "B"
"""A blue cell."""
WHITE = "W"
"""A white cell."""
EMPTY = "-"
"""A cell with no color yet."""

MAX_SIZE = 30
MAX_BYTES = 1024 * 1024


class BoardError(ValueError):
    """A file is not a board, or a call asked the board for something impossible."""


class Board:
    """A square grid of cells that remembers its givens and counts your placements."""

    def __init__(self, rows: Iterable[str]) -> None:
        """Make a board from its rows, top to bottom. Every colored cell becomes a given.

        Raises `BoardError` unless the rows make a square with an even side of at most 30.
        """
        self._cells = [list(row) for row in rows]
        self._givens = [[cell != EMPTY for cell in row] for row in self._cells]
        self.size: int = len(self._cells)
        """The number of rows, which is also the number of columns. Always even."""
        self.placements: int = 0
        """How many times `setCell` has placed a color. Emptying a cell does not count."""
        _checkSize(self.size, "the rows")
        for index, row in enumerate(self._cells):
            _checkRow(row, self.size, f"rows[{index}]")

    @classmethod
    def fromFile(cls, path: str | os.PathLike[str]) -> Board:
        """Return the board in a file: its size on one line, then its rows.

        Raises `BoardError`, naming the line and the fault, if the file is not a board.

        >>> Board.fromFile("boards/example-6x6.in").getRow(0)
        'B---B-'
        """
        return cls(_parseRows(readText(path), os.path.basename(path)))

    def getCell(self, row: int, column: int) -> str:
        """Return `BLUE`, `WHITE` or `EMPTY`. Raises `BoardError` outside the board.

        Unlike a list, the board does not take -1 to mean "the last one".

        >>> Board(["B-", "--"]).getCell(0, 0) == BLUE
        True
        """
        self._checkIndex("row", row)
        self._checkIndex("column", column)
        return self._cells[row][column]

    def setCell(self, row: int, column: int, color: str) -> None:
        """Put `BLUE`, `WHITE` or `EMPTY` in a cell, replacing whatever you put there before.

        Raises `BoardError` outside the board, for any other color, or if a given would change.

        >>> board = Board(["B-", "--"])
        >>> board.setCell(1, 0, WHITE)  # place a color
        >>> board.setCell(1, 0, EMPTY)  # take it back
        >>> board.placements
        1
        """
        if color not in (BLUE, WHITE, EMPTY):
            raise BoardError(f"the color must be BLUE, WHITE or EMPTY, not {color!r}")
        if self.isGiven(row, column) and color != self._cells[row][column]:
            raise BoardError(f"setCell({row}, {column}, {color!r}) would change a given")
        self._cells[row][column] = color
        if color != EMPTY:
            self.placements += 1

    def getRow(self, row: int) -> str:
        """Return a row as a string, left to right. Raises `BoardError` outside the board.

        >>> Board(["BW", "--"]).getRow(0)
        'BW'
        """
        self._checkIndex("row", row)
        return "".join(self._cells[row])

    def getColumn(self, column: int) -> str:
        """Return a column as a string, top to bottom. Raises `BoardError` outside the board.

        >>> Board(["BW", "--"]).getColumn(1)
        'W-'
        """
        self._checkIndex("column", column)
        return "".join([row[column] for row in self._cells])

    def isGiven(self, row: int, column: int) -> bool:
        """Return whether a cell was filled at the start. Raises `BoardError` outside the board.

        >>> Board(["B-", "--"]).isGiven(0, 1)
        False
        """
        self._checkIndex("row", row)
        self._checkIndex("column", column)
        return self._givens[row][column]

    def __str__(self) -> str:
        """@public Return the board in the file format, which is what `print(board)` shows."""
        return "\n".join([str(self.size), *map(self.getRow, range(self.size))])

    def __repr__(self) -> str:
        return f"Board({[self.getRow(row) for row in range(self.size)]})"

    def _checkIndex(self, name: str, index: int) -> None:
        if not isinstance(index, int) or not 0 <= index < self.size:
            raise BoardError(f"{name} {index!r} is outside the board: use 0 to {self.size - 1}")


# The rest of this file reads board files. A solver needs none of it.


def readText(path: str | os.PathLike[str]) -> str:
    """Return a small file's text, however it was saved. Raises BoardError if it has none."""
    if os.path.isdir(path):
        raise BoardError(f"{path}: this is a folder, not a file")
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BoardError(f"{path}: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_BYTES:
        raise BoardError(f"{path}: the file is over the limit of 1 MB")
    if data.startswith(b"\xff\xfe") or data[1:2] == b"\0":
        text = data.decode("utf-16-le", "replace")
    elif data.startswith((b"\xfe\xff", b"\0")):
        text = data.decode("utf-16-be", "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    if text.startswith("{\\rtf"):
        raise BoardError(f"{path}: this is rich text; save it as plain text")
    if re.search("[\0-\x08]", text):
        raise BoardError(f"{path}: this is not a text file; save it as plain text")
    return re.sub("[\ufeff\u200b\x1a]", "", text)


def _parseRows(text: str, name: str) -> list[str]:
    """Return the rows in a file's text, passing over titles, comments and blank lines."""
    size = None
    lines: dict[str, str] = {}  # the text of each row, by its place in the file
    for number, line in enumerate(text.splitlines(), start=1):
        place = f"{name}, line {number}"
        line = re.sub(r"#.*|//.*|[`\"'\[\]]", "", line).upper()
        marks = re.sub(r"[\s,;|]", "", line)
        sizeLine = re.fullmatch(r"[\s,;]*(\d{1,6})(\s*[X, ]\s*\1)?[\s,;]*", line)
        if sizeLine and size is None and not re.search("[BW]", "".join(lines.values())):
            size = int(sizeLine[1])
            _checkSize(size, place)
            lines.clear()  # anything above was a title's underline
        elif line and 2 * len(re.findall("[-BW._\u2010-\u2015\u2212]", marks)) >= len(marks):
            if re.search("[\u2010-\u2015\u2212]", line):
                raise BoardError(f"{place}: found a long dash, as editors make from --; type -")
            lines[place] = line
        elif line and not re.search("[A-Z]{3}", line) and (size or lines):
            lines[place] = line  # neither a row nor words, so _checkRow will say what is wrong
    rows = _splitCells(lines)
    if not rows:
        raise BoardError(f"{name}: found no rows of B, W and -")
    widths = [len(row) for row in rows.values()]
    width = max(widths, key=widths[:MAX_SIZE].count)
    if size and size != width and len(set(widths)) == 1:
        raise BoardError(f"{name}: the size line says {size}, but the rows are {width} wide")
    size = size or width
    for place, row in rows.items():
        _checkRow(list(row), size, place)
    _checkSize(size, name)
    if len(rows) != size:
        raise BoardError(f"{name}: found {len(rows)} rows, but a board {size} wide needs {size}")
    return list(rows.values())


def _splitCells(lines: dict[str, str]) -> dict[str, str]:
    """Return each line as plain cells, leaving out the lines that have none."""
    if not re.search("[-._]", "".join(lines.values())):  # then gaps may stand for empty cells
        fields = {place: re.split("[,;\t]", line) for place, line in lines.items()}
        trimmed = {place: row[:-1] for place, row in fields.items() if not row[-1].strip()}
        for cells in (lines, fields, trimmed):  # the last is for a comma at each line's end
            if {len(cells), *map(len, cells.values())} == {len(lines)}:
                return {place: "".join(c.strip() or EMPTY for c in cells[place]) for place in cells}
    rows = {place: re.sub(r"[\s,;|]", "", line) for place, line in lines.items()}
    return {place: re.sub("[._]", EMPTY, row) for place, row in rows.items() if row}


def _checkSize(size: int, place: str) -> None:
    if size % 2 or not 2 <= size <= MAX_SIZE:
        raise BoardError(f"{place}: the size must be even and from 2 to {MAX_SIZE}, not {size}")


def _checkRow(row: list[str], size: int, place: str) -> None:
    for cell in row:
        if cell not in (BLUE, WHITE, EMPTY):
            raise BoardError(f"{place}: found {cell!r}, but a cell is B, W or -")
    if len(row) != size:
        raise BoardError(f"{place}: this row has {len(row)} cells, but the board is {size} wide")
