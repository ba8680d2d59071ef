"""Reading overrides.csv, in which an instructor sets or adjusts marks and writes comments."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from labkit.errors import KitError
from labkit.text import decode

HEADER = ["id", "points", "comment"]
COLUMNS = [*HEADER, "adjust", "note"]
_SPELLINGS = {"studentid": "id", "userid": "id", "point": "points", "adjustment": "adjust"}
_SEPARATORS = ",;\t|"
_NUMBER = re.compile(r"[+-]?(\d+[.,]?|\d*[.,]\d+)", re.ASCII)
# Three decimals, or thousands. No lab is marked out of 83,333, so 83.333 is not in doubt.
_THOUSANDS = re.compile(r"[+-]?([1-9][.,]\d\d0|10[.,]000)")


@dataclass(frozen=True)
class Override:
    """One row."""

    points: float | None  # stands in place of the mark
    comment: str
    adjust: float | None = None  # is added to the mark
    note: str = ""  # is never shown to the student


def read_overrides(path: Path, warnings: list[str] | None = None) -> dict[str, Override]:
    """Return the overrides by the id as it is written. Raises KitError, naming the line.

    A sentence is added to `warnings` for each column that holds something and is not understood.
    """
    text = decode(path.read_bytes()) if path.exists() else ""
    if text.startswith(("PK\x03\x04", "{\\rtf")) or "\0" in text:
        raise KitError(f"{path} is not plain text; save it as CSV")
    overrides: dict[str, Override] = {}
    unread: dict[str, None] = {}
    sheet = _Sheet([f"{line}\n" for line in text.split("\n")])
    try:
        for cells in sheet.rows():
            student, override = sheet.override(cells)
            if student in overrides:
                raise ValueError(f"{student} is listed twice; keep one row")
            overrides[student] = override
            unread |= dict.fromkeys(sheet.unread(cells))
    except ValueError as error:
        raise KitError(f"{path}, line {sheet.line + 1}: {error}") from None
    if warnings is not None:
        known = f"The columns that are read: {', '.join(COLUMNS)}."
        warnings += [f"In {path.name}, {column} is not understood. {known}" for column in unread]
    return overrides


def read_number(name: str, text: str) -> float | None:
    """Return a typed mark, or None for a blank. Only `adjust` has a sign. Raises ValueError."""
    plain = re.sub(r"^[-\u2212\u2013]\s*", "-", text.strip().lstrip("'"))
    if not plain:
        return None
    if _THOUSANDS.fullmatch(plain):
        decimal, whole = float(plain.replace(",", ".")), re.sub("[.,]", "", plain)
        raise ValueError(f"{name} is {text!r}, which is ambiguous; write {decimal:g} or {whole}")
    if not _NUMBER.fullmatch(plain) or len(plain) > 30 or (name != "adjust" and plain[0] in "+-"):
        wanted = {"points": "the new score, like 87.5", "adjust": "a change, like -5 or 2.5"}
        raise ValueError(f"{name} is {text!r}, but must be {wanted.get(name, 'a score, like 2.5')}")
    return round(float(plain.replace(",", ".")), 2)


def match_overrides(
    overrides: dict[str, Override], ids: list[str]
) -> tuple[dict[str, Override], list[str]]:
    """Return the overrides by the students' own ids, and the ids that fit no one student."""

    def loose(text: str) -> str:  # a spreadsheet drops leading zeros; grades.csv may add a quote
        return re.sub(r"^(\d+)[.,]0+$", r"\1", text.lstrip("'")).lstrip("0").casefold()

    alike: dict[str, list[str]] = {}
    for student in ids:
        alike.setdefault(loose(student), []).append(student)
    matched, unknown = {}, []
    for written, override in overrides.items():
        fits = alike.get(loose(written), [])
        fits = [written] if written in fits else fits
        if len(fits) == 1 and fits[0] not in matched:
            matched[fits[0]] = override
        else:
            unknown.append(written)
    return matched, unknown


def _column(title: str) -> str:
    """Return the column that a title such as "Comments" or "Points (of 100)" means, or ""."""
    word = re.sub(r"[\W_]", "", title.partition("(")[0].casefold()).removesuffix("s")
    return word if word in COLUMNS else _SPELLINGS.get(word, "")


class _Sheet:
    """The file's lines, read row by row. A ValueError is about `line`, which counts from 0."""

    def __init__(self, lines: list[str]) -> None:
        self.lines, self.line = lines, 0
        self.titles, self.columns = HEADER, HEADER
        self.separator = max(_SEPARATORS, key="".join(lines).strip().partition("\n")[0].count)
        self.typed = ""  # the current row, as it stands in the file

    def rows(self) -> Iterator[list[str]]:
        """Yield the cells of each row below the header."""
        self.line = self._find_header()
        while self.line < len(self.lines):
            cells, length = self._row()
            self.typed = "".join(self.lines[self.line : self.line + length])
            first = next(filter(None, cells), "#")
            if not first.startswith("#") and list(map(_column, cells)) != self.columns:
                yield cells
            self.line += length

    def override(self, cells: list[str]) -> tuple[str, Override]:
        """Return a row's id and what it says."""
        row = dict(zip(self.columns, cells, strict=False))
        if not row.get("id"):
            raise ValueError("the id is missing")
        self._refuse_a_split_number(cells)
        beyond = list(filter(None, cells[len(self.columns) :]))  # of a comment without its quotes
        if beyond and {"note", "adjust"} & set(self.columns):
            raise ValueError("this row has more cells than the header; put quotes around its text")
        points, adjust = (read_number(name, row.get(name, "")) for name in ("points", "adjust"))
        comment = ", ".join(filter(None, [row.get("comment"), *beyond]))
        return row["id"], Override(points, comment, adjust, row.get("note", ""))

    def unread(self, cells: list[str]) -> list[str]:
        """Name the columns in which a row holds something that is not read."""
        return [
            f"the column {title!r}" if title else f"column {number}, which has no title,"
            for number, (title, cell) in enumerate(zip(self.titles, cells, strict=False), start=1)
            if cell and not _column(title)
        ]

    def _find_header(self) -> int:
        """Take the columns from the header, and return the line below it, or 0 if there is none."""
        for self.line, line in enumerate(self.lines):  # noqa: B020
            for separator in _SEPARATORS:
                others = _SEPARATORS.replace(separator, "")
                titles = [cell.strip().strip(f'"{others} ') for cell in line.split(separator)]
                columns = list(map(_column, titles))
                if "id" in columns and len(list(filter(None, titles))) > 1:
                    with suppress(csv.Error):  # a quoted title may hold the separator
                        quoted = self._split(separator)[0]
                        titles = quoted if 1 < len(quoted) < len(titles) else titles
                    self.titles, self.columns = titles, list(map(_column, titles))
                    self.separator = separator
                    self._check_header()
                    return self.line + 1
        return 0

    def _check_header(self) -> None:
        known = list(filter(None, self.columns))
        if twice := [column for column in known if known.count(column) > 1]:
            raise ValueError(f"there are two columns for {twice[0]}; keep one")
        strange = [title for title in self.titles if title and not _column(title)]
        if strange and not {"points", "adjust"} & set(known):  # it may be meant for the marks
            names = ", ".join(COLUMNS)
            raise ValueError(f"the column {strange[0]!r} is not understood; they can be {names}")
        header = self.line
        for self.line in range(header):
            cells = (cell.strip(' "\n') for cell in self.lines[self.line].split(self.separator))
            row = dict(zip(self.columns, cells, strict=False))
            said = row.get("points") or row.get("adjust")
            is_filled = _NUMBER.fullmatch(said) if said else row.get("comment")
            if is_filled and re.fullmatch(r"[^\s#:]+", row.get("id", "")):
                raise ValueError("this looks like a student's row, but is above the header")
        self.line = header

    def _row(self) -> tuple[list[str], int]:
        """Return a row's cells and its number of lines.

        A row that was added in another program may have another separator than the header.
        """
        place = self.columns.index("id")
        for separator in self.separator + _SEPARATORS:
            with suppress(csv.Error):
                cells, length = self._split(separator)
                if len(cells) > max(place, 1) and not re.search("[;\t|]", cells[place]):
                    return cells, length
        try:
            return self._split(self.separator)
        except csv.Error as error:
            raise ValueError(f"{error}; check the quotes") from None

    def _split(self, separator: str) -> tuple[list[str], int]:
        rest = (self.lines[number] for number in range(self.line, len(self.lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        return [cell.strip() for cell in next(reader)], reader.line_num

    def _refuse_a_split_number(self, cells: list[str]) -> None:
        """Raise ValueError if a comma between two cells could be a number's decimal mark."""
        spare = len(cells) - len(self.columns)
        following = [*self.columns[1:], "comment"]
        for column, after, whole, rest in zip(
            self.columns, following, cells, cells[1:], strict=False
        ):
            pair = f"{whole},{rest}"
            is_number = rest.isdigit() and _NUMBER.fullmatch(pair) and pair in self.typed
            fits = after not in ("comment", "note") and (
                spare == 0 or (spare < 0 and after == "id")
            )
            if column in ("points", "adjust") and whole and is_number and not fits:
                raise ValueError(
                    f"{pair} is ambiguous between commas. For one number write {whole}.{rest}; "
                    f'for two cells write {whole},"{rest}"'
                )
