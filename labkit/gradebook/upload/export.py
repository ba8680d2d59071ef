"""A table that a course site exported, and writing one back in the same form."""

import codecs
import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from labkit.errors import KitError

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_KEYS = ("id", "identifier", "username", "orgdefinedid")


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


def read_export(path: Path) -> Export:
    """Return the table in a file. Raises KitError, naming the line."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise KitError(f"{path}: {error.strerror}") from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b")):
        raise KitError(f"{path} is not plain text. Export it from the site again, as CSV.")
    mark = next(filter(data.startswith, _MARKS), b"")
    encoding = _MARKS.get(mark) or _encoding(data)
    text = data[len(mark) :].decode(encoding, "replace").replace("\0", "").removesuffix("\x1a")
    lines = io.StringIO(text, newline="").readlines()
    start, separator = _header(lines[:30])
    if not separator:
        raise KitError(f"{path} holds no table" if text.strip() else f"{path} is empty")

    rows, numbers = [], []
    reader = csv.reader(lines[start:], delimiter=separator, strict=True)
    number = start + 1
    try:
        for row in reader:
            rows.append(row)
            numbers.append(number)
            number = start + reader.line_num + 1
    except csv.Error as error:
        raise KitError(f"{path}, line {number}: {error}; check the quotes") from None
    named = [n for n, title in enumerate(rows[0]) if title.strip()]
    first, end = named[0], named[-1] + 1
    kept: list[tuple[int, list[str]]] = []
    for number, row in zip(numbers, rows, strict=True):
        if any(map(str.strip, row[end:])):
            raise KitError(f"{path}, line {number}: this row has more cells than the header")
        is_a_remark = len(row) == 1  # such as a line below the table
        if any(map(str.strip, row[first:])) and not is_a_remark and (row != rows[0] or not kept):
            kept.append((number, (row + [""] * end)[first:end]))
    newline = lines[start][len(lines[start].rstrip("\r\n")) :] or "\n"
    quotes_all = lines[start].count('"') >= 2 * len(rows[0])
    cells, starts = [row for _, row in kept], [number for number, _ in kept]
    return Export(path, cells, starts, separator, encoding, mark, newline, quotes_all)


def _encoding(data: bytes) -> str:
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    for encoding in ("utf-8", "cp1252"):
        try:
            data.decode(encoding)
            return encoding
        except UnicodeError:
            continue
    return "latin-1"  # which keeps every byte, whatever it means


def _header(lines: list[str]) -> tuple[int, str]:
    """Return the header's line and its separator, or "" for that. Titles may come first."""
    rows = []
    for number, line in enumerate(lines):
        bare = re.sub(r'"[^"]*"', "x", line)
        width, separator = max((sum(map(bool, map(str.strip, bare.split(s)))), s) for s in "|\t;,")
        if width > 1 and not line.startswith("#"):
            has_key = any(cell.strip('" \r\n').lower() in _KEYS for cell in line.split(separator))
            rows.append((not has_key, 0 if has_key else -width, number, separator))
    return min(rows)[2:] if rows else (0, "")
