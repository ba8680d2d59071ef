"""A table that a course site exported, and writing one back in the same form."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from labkit.errors import KitError
from labkit.gradebook.csv_file import SEPARATORS, CsvFile, CsvRow

_KEYS = ("id", "identifier", "username", "orgdefinedid")
_LINES_ABOVE = 30  # the most that may come before the header


@dataclass
class Export:
    """The cells of a table, from its header down, and how its file was written."""

    path: Path
    rows: list[list[str]]  # the first is the header, and all are as long as that
    lines: list[int]  # where each starts in the file
    separator: str
    encoding: str
    byte_order_mark: bytes
    newline: str
    quotes_all: bool

    def encode(self, rows: list[list[str]]) -> bytes:
        """Return other rows as a file of the same form."""
        text = io.StringIO()
        quoting: Literal[0, 1] = csv.QUOTE_ALL if self.quotes_all else csv.QUOTE_MINIMAL
        writer = csv.writer(text, delimiter=self.separator, quoting=quoting)
        for row in rows:  # with its own line ending, the writer quotes either kind in a cell
            writer.writerow(row)
            text.seek(text.tell() - 2)
            text.write(self.newline)
            text.truncate()
        # Only feedback can hold a character that the encoding lacks, and that is HTML.
        return self.byte_order_mark + text.getvalue().encode(self.encoding, "xmlcharrefreplace")


def read_exports(path: Path) -> list[Export]:
    """Return the table in a file, or each of several that were pasted together.

    Raises KitError, naming the line.
    """
    file = CsvFile(path)
    start, separator = _find_header(file.lines[:_LINES_ABOVE])
    if not separator:
        is_blank = not "".join(file.lines).strip()
        raise KitError(f"{path} is empty" if is_blank else f"{path} holds no table")
    header, *others = file.rows(start, separator, lambda cells: len(cells) > 1)
    tables = {_titles(header): [header]}
    current = tables[_titles(header)]
    for row in others:
        if _is_another_header(row, header):
            current = tables.setdefault(_titles(row), [row])
        else:
            current.append(row)
    return [_export(file, separator, rows) for rows in tables.values()]


def read_export(path: Path) -> Export:
    """Return the one table in a file. Raises KitError."""
    first, *others = read_exports(path)
    if others:
        raise KitError(f"{path}, line {others[0].lines[0]}: another table starts here")
    return first


def _titles(row: CsvRow) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, row.cells)))


def _is_another_header(row: CsvRow, header: CsvRow) -> bool:
    """Return whether a row repeats the header's first titles, as the same site's exports do."""
    return _titles(row)[:2] == _titles(header)[:2]


def _export(file: CsvFile, separator: str, rows: list[CsvRow]) -> Export:
    """Return the part of some rows that lies under the titles of the first."""
    header = rows[0]
    titled = [index for index, title in enumerate(header.cells) if title.strip()]
    first, end = titled[0], titled[-1] + 1
    cells, lines = [], []
    for row in rows:
        if any(map(str.strip, row.cells[end:])):
            raise file.error(row.start, "this row has more cells than the header")
        is_a_remark = len(row.cells) == 1  # such as a line below the table
        if any(map(str.strip, row.cells[first:])) and not is_a_remark:
            cells.append((row.cells + [""] * end)[first:end])
            lines.append(row.start + 1)
    line = file.lines[header.start]
    newline = line[len(line.rstrip("\r\n")) :] or "\n"
    quotes_all = line.count('"') >= 2 * len(header.cells)
    encoding, mark = file.encoding, file.byte_order_mark
    return Export(file.path, cells, lines, separator, encoding, mark, newline, quotes_all)


def _find_header(lines: list[str]) -> tuple[int, str]:
    """Return the header's line and its separator, or "" for that. Titles may come first.

    The header is the first line with a title that a site's import goes by, or else the widest.
    """
    widest, found = 1, (0, "")
    for index, line in enumerate(lines):
        if line.startswith("#"):
            continue
        unquoted = re.sub(r'"[^"]*"', "x", line)
        widths = {one: sum(map(bool, map(str.strip, unquoted.split(one)))) for one in SEPARATORS}
        separator = max(widths, key=widths.__getitem__)
        titles = [cell.strip('" \r\n').lower() for cell in line.split(separator)]
        if widths[separator] > 1 and any(title in _KEYS for title in titles):
            return index, separator
        if widths[separator] > widest:
            widest, found = widths[separator], (index, separator)
    return found
