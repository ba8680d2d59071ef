"""Reading a table of text, however a site, a spreadsheet or an editor saved it."""

import codecs
import csv
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from labkit.errors import KitError

SEPARATORS = ",;\t|"

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b")


@dataclass(frozen=True)
class CsvRow:
    """One row, which takes several lines if a cell has several."""

    cells: list[str]
    start: int  # the index of its first line
    end: int  # and of the line after it


class CsvFile:
    """A file's lines, and how it was saved."""

    def __init__(self, path: Path) -> None:
        """Read the file. Raises KitError."""
        self.path = path
        try:
            data = path.read_bytes()
        except OSError as error:
            raise KitError(f"{path}: {error.strerror}") from None
        if data.startswith(_NOT_TEXT):
            raise KitError(f"{path} is not plain text. Save or export it as CSV.")
        self.byte_order_mark = next(filter(data.startswith, _BYTE_ORDER_MARKS), b"")
        self.encoding = _BYTE_ORDER_MARKS.get(self.byte_order_mark) or _encoding(data)
        text = data[len(self.byte_order_mark) :].decode(self.encoding, "replace")
        # Files that were joined end to end have a byte order mark at each joint.
        text = text.replace("\ufeff", "").replace("\0", "").removesuffix("\x1a")
        self.lines = io.StringIO(text, newline="").readlines()

    def error(self, index: int, problem: object) -> KitError:
        """Return an error that names a line."""
        return KitError(f"{self.path}, line {index + 1}: {problem}")

    def row(self, start: int, separator: str, trim: bool = False) -> CsvRow | None:
        """Return the row that starts at a line, or None if its quotes do not pair up."""
        rest = (self.lines[index] for index in range(start, len(self.lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=trim, strict=True)
        try:
            cells = next(reader)
        except csv.Error:
            return None
        if trim:
            cells = [cell.replace("\r\n", "\n").replace("\r", "\n").strip() for cell in cells]
        return CsvRow(cells, start, start + reader.line_num)

    def rows(
        self, start: int, separator: str, fits: Callable[[list[str]], bool], trim: bool = False
    ) -> Iterator[CsvRow]:
        """Yield the rows from a line on. Raises KitError.

        A row that was added in another program may have another separator. That is taken if the
        row `fits` with it, and does not with the usual one.
        """
        while start < len(self.lines):
            readings = (self.row(start, one, trim) for one in separator + SEPARATORS)
            fitting = (row for row in readings if row and fits(row.cells))
            row = next(fitting, None) or self.row(start, separator, trim)
            if row is None:
                raise self.error(start, "this row cannot be split into cells; check the quotes")
            yield row
            start = row.end


def _encoding(data: bytes) -> str:
    if b"\0" in data[:2]:
        return "utf-16-le" if data[0] else "utf-16-be"
    for encoding in ("utf-8", "cp1252"):
        try:
            data.decode(encoding)
        except UnicodeError:
            continue
        return encoding
    return "latin-1"  # which keeps every byte, whatever it means
