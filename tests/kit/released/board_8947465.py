"""The board of the three-in-a-row lab. Use this file as it is; do not change it.

A board is a square of cells, each `BLUE`, `WHITE` or `EMPTY`. The cells that are filled at the
start are its *givens*. Rows and columns count from 0, so row 0, column 0 is the top left.

>>> board = Board(["B---", "--W-", "----", "-W--"])
>>> board.setCell(0, 1, WHITE)
>>> board.getRow(0), board.getColumn(1)
('BW--', 'W--W')
>>> board.getCell(0, 1) == WHITE, board.isGiven(0, 1)
(True, False)

The board knows no rule of the puzzle and lets you put three blues side by side.
Checking the rules is your solver's job.
"""

from __future__ import annotations

import os
import re
import textwrap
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
        """Return a row as a string, left to right. Raises `BoardError` outside the board."""
        self._checkIndex("row", row)
        return "".join(self._cells[row])

    def getColumn(self, column: int) -> str:
        """Return a column as a string, top to bottom. Raises `BoardError` outside the board."""
        self._checkIndex("column", column)
        return "".join([row[column] for row in self._cells])

    def isGiven(self, row: int, column: int) -> bool:
        """Return whether a cell was filled at the start. Raises `BoardError` outside the board."""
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
    elif (text := data.decode("utf-8", "replace")).encode() != data:
        text = data.decode("cp1252", "replace")
    if text.startswith("{\\rtf"):
        raise BoardError(f"{path}: this is rich text; save it as plain text")
    if re.search("[\0-\x08]", text):
        raise BoardError(f"{path}: this is not a text file; save it as plain text")
    return re.sub("[\ufeff\u200b\x1a]", "", text)


def _parseRows(text: str, name: str) -> list[str]:
    """Return the rows in a file's text, passing over titles, comments, frames and margins."""
    size, lines, colored = 0, dict[int, str](), set[int]()  # lines go by their numbers
    for number, line in enumerate(text.upper().splitlines(), start=1):
        line = line if re.fullmatch(r"\s*#.*#\s*", line) else re.sub("#.*|//.*", "", line)
        sizeLine = re.fullmatch(r"""[][\s,;"'`]*(\d{1,3})([\s,;X]+\1)?[][\s,;"'`]*""", line)
        strays = len(re.findall(r"[^\W_BW]", line))  # letters and digits that are no cells
        if sizeLine and not colored:  # anything above it belongs to a title
            size, lines = _checkSize(int(sizeLine[1]), f"{name}, line {number}"), {}
        elif 3 * strays <= len(_cellsOf(line)):  # with more, it is a title or a date
            lines[number] = line
            if re.search("[BW]", line) and not strays:
                colored.add(number)
    marks = {number: _cellsOf(line) for number, line in lines.items()}
    widths = [len(marks[number]) for number in colored or marks if marks[number]]
    width = max(widths, key=widths[:MAX_SIZE].count, default=0)
    side, inside = size or width, range(min(colored, default=0), max(colored, default=0) + 1)
    colored |= {number for number in inside if re.search("[BW]", marks.get(number, ""))}
    # A row is a line with a color in it, or one of just as many empty cells as a row has.
    rows = {n: cells for n, cells in marks.items() if n in colored or EMPTY * side == cells != ""}
    top, bottom = min(rows, default=0), max(rows, default=0)
    isDrawn = bottom not in inside or (not size and top > 1 and top - 1 not in lines)
    if isDrawn and top not in inside and sum(n in inside for n in rows) == side:
        rows = {n: rows[n] for n in rows if n in inside}  # the rest frame them or underline a title
    if not "".join(rows.values()).strip(BLUE + WHITE):  # then gaps may stand for empty cells
        if board := _fillGaps([lines[n] for n in lines if n in colored or not marks[n]], size):
            return board
        if len(set(widths)) > 1 or (0 < width <= 2 and re.search("[ ,;\t]{2}", text)):
            raise BoardError(f"{name}: cannot tell empty cells from empty rows or margins; use -")
    if size and len(set(widths)) == 1 and size != width:
        raise BoardError(f"{name}: the size line says {size}, but the rows are {width} wide")
    for number, cells in marks.items():  # if a row is missing, look for a mistyped one too
        if number in rows or (len(rows) < side and 0 < len(cells) <= side + 1):
            _checkRow(list(cells), side, f"{name}, line {number}")
    if not rows:
        raise BoardError(f"{name}: found no rows of B, W and - with nothing beside them")
    if len(rows) != _checkSize(side, name):
        place = f"{name}, line {list(rows)[:side][-1] + 1}"  # where the board should end, or go on
        found = f"{len(rows)} rows{' (a line of dashes is one)' if len(rows) > side else ''}"
        raise BoardError(f"{place}: found {found}, but a board {side} wide needs {side}")
    return list(rows.values())


def _cellsOf(line: str) -> str:
    """Return a line without its separators, its quotes and the sides of a frame."""
    return re.sub("[._]", EMPTY, re.sub(r"""[][\s,;:|!*#"'`\u2500-\u259f]""", "", line))


def _fillGaps(lines: list[str], size: int) -> list[str]:
    """Return the one square that holds every color, with its gaps as EMPTY, or else []."""
    rows, comma, boards = [], 0, set()
    for line in lines:
        if len(fields := re.split("[,;\t]", line)) > 1 + (" " in line):  # a spreadsheet's row
            line, comma = "".join(_cellsOf(field) or " " for field in fields), 1
        rows.append(re.sub(r"\s", " ", re.sub(r"[^\sBW]", "", line)))
    width = max(map(len, [row for row in rows if row.strip()] or rows), default=0)
    colors, rows = _cellsOf("".join(rows)), [row for row in rows if len(row) == width]
    bare = [row.rstrip() for row in textwrap.dedent("\n".join(rows)).strip("\n").split("\n")]
    bare = bare if len(bare) > 2 else []  # a bigger board's few givens can look like a 2x2
    # As it stands; less a comma at each line's end; less its margins; less a space between cells.
    for square in (rows, [r[: width - comma] for r in rows], bare, [r[::2] for r in bare]):
        side = max(map(len, square), default=0)
        fits = side == len(square) == (size or side) and side in range(2, MAX_SIZE + 1, 2)
        if fits and _cellsOf("".join(square)) == colors:
            boards.add(" ".join(row.ljust(side).replace(" ", EMPTY) for row in square))
    return boards.pop().split() if len(boards) == 1 else []


def _checkSize(size: int, place: str) -> int:
    if size % 2 or not 2 <= size <= MAX_SIZE:
        raise BoardError(f"{place}: the size must be even and from 2 to {MAX_SIZE}, not {size}")
    return size


def _checkRow(row: list[str], size: int, place: str) -> None:
    for cell in row:
        if cell not in (BLUE, WHITE, EMPTY):
            if re.match("[\u2010-\u2015\u2212]", str(cell)):
                raise BoardError(f"{place}: found a long dash, as editors make from --; type -")
            raise BoardError(f"{place}: found {cell!r}, but a cell is B, W or -")
    if len(row) != size:
        raise BoardError(f"{place}: this row has {len(row)} cells, but the board is {size} wide")
