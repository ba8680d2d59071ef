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
        """Return the board in the file format, which is what `print(board)` shows."""
        rows = [self.getRow(row) for row in range(self.size)]
        return f"{self.size}\n" + "\n".join(rows)

    def __repr__(self) -> str:
        return f"Board({[self.getRow(row) for row in range(self.size)]})"

    def _checkIndex(self, name: str, index: int) -> None:
        if not isinstance(index, int):
            raise BoardError(f"the {name} must be an int, not {index!r}")
        if not 0 <= index < self.size:
            raise BoardError(f"{name} {index!r} is outside the board: use 0 to {self.size - 1}")


# The rest of this file reads board files. A solver needs none of it.
#
# People save a board in many ways: with a title, in a frame, from a spreadsheet. So reading
# goes in stages, and _parseRows calls them in turn. They pass on lines in a dict, keyed by the
# line's number in the file, so that an error can say where the fault is.

# These are regular expressions, for the module `re`. [abc] matches any one of a, b and c.
_PADDING = r"""[\[\]\s,;"'`]*"""  # any run of brackets, spaces, separators and quotes
_SIZE = r"(\d{1,3})"  # one to three digits
_SAME_SIZE_AGAIN = r"([\s,;X]+\1)?"  # the end of "6 6" or "6X6", if it is there
_SIZE_LINE = _PADDING + _SIZE + _SAME_SIZE_AGAIN + _PADDING
_BOX_DRAWING = r"\u2500-\u259f"  # Unicode's lines, corners and blocks
_DECORATION = rf"""[\[\]\s,;:|!*#"'`{_BOX_DRAWING}]"""  # padding, or the side of a frame
_STRAY = r"(?![BW_])\w"  # a letter or a digit (\w), but not B, W or _
_CONTROL_CODE = "[\0-\x08]"  # found in pictures and Word files, and never in plain text
_LONG_DASH = "[\u2010-\u2015\u2212]"
_INVISIBLE = "[\ufeff\u200b\x1a]"  # marks that editors and web pages leave in a text

# How some kinds of file begin.
_RICH_TEXT_START = "{\\rtf"
_UTF16_LE_MARK = b"\xff\xfe"
_UTF16_BE_MARK = b"\xfe\xff"


def readText(path: str | os.PathLike[str]) -> str:
    """Return a small file's text, however it was saved. Raises BoardError if it has none."""
    if os.path.isdir(path):
        raise BoardError(f"{path}: this is a folder, not a file")
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise BoardError(f"{path}: {reason}") from None
    if len(data) > MAX_BYTES:
        raise BoardError(f"{path}: the file is over the limit of 1 MB")
    text = _decode(data)
    if text.startswith(_RICH_TEXT_START):
        raise BoardError(f"{path}: this is rich text; save it as plain text")
    if re.search(_CONTROL_CODE, text):
        raise BoardError(f"{path}: this is not a text file; save it as plain text")
    return re.sub(_INVISIBLE, "", text)


def _decode(data: bytes) -> str:
    """Return the text in a file's bytes. Windows programs often save UTF-16 or Windows-1252.

    >>> _decode("BW".encode("utf-16-le"))
    'BW'
    """
    # UTF-16 takes two bytes for a letter, and one of them is zero: the second in "le" order,
    # the first in "be" order. A file may also open with a mark that says which.
    firstByte, secondByte = data[0:1], data[1:2]
    if data.startswith(_UTF16_LE_MARK) or secondByte == b"\0":
        return data.decode("utf-16-le", "replace")
    if data.startswith(_UTF16_BE_MARK) or firstByte == b"\0":
        return data.decode("utf-16-be", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _parseRows(text: str, name: str) -> list[str]:
    r"""Return the rows in a file's text. Raises BoardError, with the file's name, if it has none.

    >>> _parseRows("Monday's puzzle\n2\nb .\n. w\n", "monday.in")
    ['B-', '-W']
    """
    statedSize, lines = _dropTitles(text, name)
    widths = _rowWidths(lines)
    size = statedSize or _commonest(widths)
    rows = _pickRows(lines, size)
    rows = _dropRuledLines(rows, lines, size, statedSize)
    allCells = "".join(rows.values())
    hasOnlyColors = all(cell in (BLUE, WHITE) for cell in allCells)
    if hasOnlyColors:  # then the empty cells may have been left as gaps
        filledRows = _fillGaps(lines, statedSize)
        if filledRows:
            return filledRows
        _checkNoGaps(text, widths, name)
    rowsAreEquallyWide = len(set(widths)) == 1
    if rowsAreEquallyWide and widths[0] != size:
        raise BoardError(f"{name}: the size line says {size}, but the rows are {widths[0]} wide")
    _checkSquare(rows, lines, size, name)
    return list(rows.values())


# Stage 1: pass over comments and titles.


def _dropTitles(text: str, name: str) -> tuple[int, dict[int, str]]:
    r"""Return the size that the file states, or 0, and the lines that may belong to the board.

    >>> _dropTitles("Monday's puzzle\n2\nb-# easy\n-w", "monday.in")
    (2, {3: 'B-', 4: '-W'})
    """
    statedSize = 0
    lines: dict[int, str] = {}
    rowsHaveBegun = False
    for number, line in enumerate(text.upper().splitlines(), start=1):
        line = _withoutComment(line)
        sizeLine = re.fullmatch(_SIZE_LINE, line)
        if sizeLine and not rowsHaveBegun:
            statedSize = _checkSize(int(sizeLine[1]), f"{name}, line {number}")
            lines = {}  # whatever stands above the size belongs to a title
        elif not _isTitle(line):
            lines[number] = line
            if _isSurelyRow(line):
                rowsHaveBegun = True
    return statedSize, lines


def _withoutComment(line: str) -> str:
    """Return a line up to its # or //. A # at both ends is a frame, and no comment.

    >>> _withoutComment("B--W# easy"), _withoutComment("#B--W#")
    ('B--W', '#B--W#')
    """
    if re.fullmatch(r"\s*#.*#\s*", line):
        return line
    return re.sub("#.*|//.*", "", line)


def _isTitle(line: str) -> bool:
    """Return whether a line has too many stray letters and digits to be a row with a typo.

    >>> _isTitle("WEEK 3"), _isTitle("B--X-W")
    (True, False)
    """
    strays = re.findall(_STRAY, line)
    return len(strays) > len(_cellsOf(line)) / 3


def _isSurelyRow(line: str) -> bool:
    """Return whether a line holds a color, and no other letter or digit.

    >>> _isSurelyRow("B--W"), _isSurelyRow("B--X"), _isSurelyRow("----")
    (True, False, False)
    """
    return _hasColor(line) and not re.search(_STRAY, line)


def _hasColor(line: str) -> bool:
    return BLUE in line or WHITE in line


def _cellsOf(line: str) -> str:
    """Return a line's cells, with nothing between or around them, and - for each empty one.

    >>> _cellsOf("| B . _ W |")
    'B--W'
    """
    cells = re.sub(_DECORATION, "", line)
    return cells.replace(".", EMPTY).replace("_", EMPTY)


# Stage 2: measure the board.


def _rowWidths(lines: dict[int, str]) -> list[int]:
    """Return the widths of the lines that are surely rows. On a blank board, all lines count.

    >>> _rowWidths({1: "+----+", 2: "|B--W|", 3: "|-W--|"})
    [4, 4]
    """
    sureRows = {number for number in lines if _isSurelyRow(lines[number])}
    numbersToMeasure = sureRows if sureRows else lines.keys()
    widths = [len(_cellsOf(lines[number])) for number in numbersToMeasure]
    return [width for width in widths if width > 0]


def _commonest(widths: list[int]) -> int:
    """Return the width that most rows have, or 0 if there are none.

    >>> _commonest([4, 3, 4, 4])
    4
    """
    firstWidths = widths[:MAX_SIZE]  # no board has more, and counting in a long file is slow
    return max(widths, key=lambda width: firstWidths.count(width), default=0)


def _coloredPart(lines: dict[int, str]) -> range:
    """Return the line numbers from the first line that is surely a row to the last.

    >>> list(_coloredPart({1: "----", 2: "B---", 3: "----", 4: "--W-"}))
    [2, 3, 4]
    """
    sureRows = [number for number in lines if _isSurelyRow(lines[number])]
    if not sureRows:
        return range(0)
    return range(sureRows[0], sureRows[-1] + 1)


# Stage 3: tell the rows from what is drawn around them.


def _pickRows(lines: dict[int, str], size: int) -> dict[int, str]:
    """Return the cells of the lines that are rows: those with a color, or `size` empty cells.

    >>> _pickRows({1: "+---+", 2: "|B -|", 3: "|- -|", 4: "+---+"}, 2)
    {2: 'B-', 3: '--'}
    """
    coloredPart = _coloredPart(lines)
    rows = {}
    for number, line in lines.items():
        cells = _cellsOf(line)
        isColoredRow = number in coloredPart and _hasColor(line)
        isEmptyRow = size > 0 and cells == EMPTY * size
        if isColoredRow or isEmptyRow:
            rows[number] = cells
    return rows


def _dropRuledLines(
    rows: dict[int, str], lines: dict[int, str], size: int, statedSize: int
) -> dict[int, str]:
    """Return the rows, less any dashes that only frame a whole board or underline its title.

    >>> framed = {1: "--", 2: "B-", 3: "-W", 4: "--"}
    >>> _dropRuledLines(framed, framed, size=2, statedSize=0)
    {2: 'B-', 3: '-W'}
    """
    coloredPart = _coloredPart(lines)
    innerRows = {number: rows[number] for number in rows if number in coloredPart}
    if not innerRows or len(innerRows) != size:
        return rows  # the dashes are needed as rows
    top, bottom = min(rows), max(rows)
    hasRuleAbove = top not in coloredPart
    hasRuleBelow = bottom not in coloredPart
    lineAboveWasDropped = top > 1 and (top - 1) not in lines
    followsTitle = lineAboveWasDropped and not statedSize
    if hasRuleAbove and (hasRuleBelow or followsTitle):
        return innerRows
    return rows


# Stage 4, only if no cell is marked as empty: take spaces or empty fields for empty cells.


def _fillGaps(lines: dict[int, str], statedSize: int) -> list[str]:
    """Return the rows with EMPTY in their gaps, or [] unless just one board can be meant.

    >>> _fillGaps({1: "B,", 2: ",W"}, statedSize=0)
    ['B-', '-W']
    """
    coloredPart = _coloredPart(lines)
    gappedLines = []
    for number, line in lines.items():
        isColoredRow = number in coloredPart and _hasColor(line)
        isAllGaps = _cellsOf(line) == ""
        if isColoredRow or isAllGaps:
            gappedLines.append(line)
    rows = [_colorsAndGaps(line) for line in gappedLines]
    colors = _cellsOf("".join(rows))
    isSpreadsheet = any(_isSpreadsheetRow(line) for line in gappedLines)
    boards = []
    for reading in _readings(rows, isSpreadsheet):
        board = _asSquare(reading, statedSize)
        keepsEveryColor = _cellsOf("".join(reading)) == colors
        if board and keepsEveryColor and board not in boards:
            boards.append(board)
    return boards[0] if len(boards) == 1 else []


def _isSpreadsheetRow(line: str) -> bool:
    r"""Return whether commas, semicolons or tabs divide a line into fields.

    >>> _isSpreadsheetRow("B,,,W"), _isSpreadsheetRow("\tB  W")
    (True, False)
    """
    separators = re.findall("[,;\t]", line)
    if " " in line:  # spaces may be what divides it, and a lone tab only a margin
        return len(separators) >= 2
    return len(separators) >= 1


def _colorsAndGaps(line: str) -> str:
    """Return a line's colors, with a space for each gap.

    >>> _colorsAndGaps("B,,,W"), _colorsAndGaps("|B  W|")
    ('B  W', 'B  W')
    """
    if _isSpreadsheetRow(line):
        fields = re.split("[,;\t]", line)
        line = "".join(_cellsOf(field) or " " for field in fields)
    line = re.sub(r"\s", " ", line)
    return re.sub("[^ BW]", "", line)


def _readings(rows: list[str], isSpreadsheet: bool) -> list[list[str]]:
    """Return the ways to read rows with gaps, since a gap may be a cell, a margin or spacing.

    >>> _readings(["B  ", " W "], isSpreadsheet=True)
    [['B  ', ' W '], ['B ', ' W']]
    """
    coloredRows = [row for row in rows if _hasColor(row)]
    rowsToMeasure = coloredRows if coloredRows else rows
    width = max((len(row) for row in rowsToMeasure), default=0)
    rows = [row for row in rows if len(row) == width]
    readings = [rows]
    if isSpreadsheet:  # each line may end in a comma
        readings.append([row[:-1] for row in rows])
    withoutMargins = textwrap.dedent("\n".join(rows)).strip("\n")
    trimmed = [row.rstrip() for row in withoutMargins.split("\n")]
    if len(trimmed) > 2:  # a bigger board's few givens could pass for a 2x2
        readings.append(trimmed)
        # If a space stands between the cells, only every second character is a cell.
        readings.append([row[::2] for row in trimmed])
    return readings


def _asSquare(rows: list[str], statedSize: int) -> list[str]:
    """Return the rows with EMPTY for each gap, or [] if they are not the shape of a board.

    >>> _asSquare(["B", " W"], statedSize=2)
    ['B-', '-W']
    """
    width = max(map(len, rows), default=0)
    if width != len(rows) or not _isAllowedSize(width):
        return []
    if statedSize and width != statedSize:
        return []
    return [row.ljust(width).replace(" ", EMPTY) for row in rows]


# Stage 5: refuse what is not a board, and say why.


def _checkNoGaps(text: str, widths: list[int], name: str) -> None:
    """Raise BoardError if rows with no empty cell look as if gaps were meant as cells.

    >>> _checkNoGaps("B  W", [2], "a.in")
    Traceback (most recent call last):
    threeInARowBoard.BoardError: a.in: cannot tell empty cells from empty rows or margins; use -
    """
    isRagged = len(set(widths)) > 1
    isNarrow = _commonest(widths) in (1, 2)
    hasWideGap = re.search("[ ,;\t]{2}", text)
    if isRagged or (isNarrow and hasWideGap):
        raise BoardError(f"{name}: cannot tell empty cells from empty rows or margins; use -")


def _checkSquare(rows: dict[int, str], lines: dict[int, str], size: int, name: str) -> None:
    """Raise BoardError unless there are `size` rows, each of `size` cells.

    >>> rows = {1: "B---", 2: "--W-"}
    >>> _checkSquare(rows, rows, 4, "a.in")
    Traceback (most recent call last):
    threeInARowBoard.BoardError: a.in, line 3: found 2 rows, but a board 4 wide needs 4
    """
    rowsAreMissing = len(rows) < size
    for number, line in lines.items():
        cells = _cellsOf(line)
        couldFitInRow = 0 < len(cells) <= size + 1
        mayBeMistypedRow = rowsAreMissing and couldFitInRow
        if number in rows or mayBeMistypedRow:
            _checkRow(list(cells), size, f"{name}, line {number}")
    if not rows:
        raise BoardError(f"{name}: found no rows of B, W and - with nothing beside them")
    _checkSize(size, name)
    if len(rows) != size:
        lineNumbers = list(rows)
        lastGoodLine = max(lineNumbers[:size])  # any row after the first `size` is one too many
        hint = " (a line of dashes is one)" if len(rows) > size else ""
        raise BoardError(
            f"{name}, line {lastGoodLine + 1}: found {len(rows)} rows{hint}, "
            f"but a board {size} wide needs {size}"
        )


def _isAllowedSize(size: int) -> bool:
    return size % 2 == 0 and 2 <= size <= MAX_SIZE


def _checkSize(size: int, place: str) -> int:
    """Return the size. Raises BoardError if no board can have it."""
    if not _isAllowedSize(size):
        raise BoardError(f"{place}: the size must be even and from 2 to {MAX_SIZE}, not {size}")
    return size


def _checkRow(row: list[str], size: int, place: str) -> None:
    """Raise BoardError unless a row is `size` cells, each BLUE, WHITE or EMPTY."""
    for cell in row:
        if cell not in (BLUE, WHITE, EMPTY):
            if re.match(_LONG_DASH, str(cell)):
                raise BoardError(f"{place}: found a long dash, as editors make from --; type -")
            raise BoardError(f"{place}: found {cell!r}, but a cell is B, W or -")
    if len(row) != size:
        raise BoardError(f"{place}: this row has {len(row)} cells, but the board is {size} wide")
