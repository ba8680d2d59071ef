"""Reading overrides.csv, in which an instructor sets or adjusts marks and writes comments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from labkit.gradebook.csv_file import SEPARATORS, CsvFile, CsvRow
from labkit.gradebook.intake.roster import clean_id
from labkit.gradebook.intake.times import read_typed_time
from labkit.gradebook.numbers import read_number

HEADER = ["id", "points", "comment"]
COLUMNS = [*HEADER, "adjust", "note", "due", "submitted"]
_SPELLINGS = {
    "studentid": "id",
    "userid": "id",
    "point": "points",
    "adjustment": "adjust",
    "duedate": "due",
}
_MOVE_A_MARK = {"points", "adjust", "due", "submitted"}
_NUMBER = re.compile(r"[+-]?(\d+[.,]?|\d*[.,]\d+)", re.ASCII)


@dataclass(frozen=True)
class Override:
    """One row."""

    points: float | None  # stands in place of the mark
    comment: str
    adjust: float | None = None  # is added to the mark
    note: str = ""  # is never shown to the student
    due: str = ""  # an extension, as 2030-03-25T23:59:00
    submitted: str = ""  # when the work came in


def read_overrides(path: Path, warnings: list[str] | None = None) -> dict[str, Override]:
    """Return the overrides by the id as it is written. Raises KitError, naming the line.

    A sentence is added to `warnings` for each column that holds something and is not understood.
    """
    if not path.exists():
        return {}
    overrides: dict[str, Override] = {}
    unread: dict[str, None] = {}
    sheet = _Sheet(CsvFile(path))
    for row in sheet.rows():
        try:
            student, override = sheet.override(row)
        except ValueError as error:
            raise sheet.file.error(row.start, error) from None
        if student in overrides:
            raise sheet.file.error(row.start, f"{student} is listed twice; keep one row")
        overrides[student] = override
        unread |= dict.fromkeys(sheet.unread(row.cells))
    if warnings is not None:
        known = f"The columns that are read: {', '.join(COLUMNS)}."
        warnings += [f"In {path.name}, {column} is not understood. {known}" for column in unread]
    return overrides


def match_overrides(
    overrides: dict[str, Override], ids: list[str]
) -> tuple[dict[str, Override], list[str]]:
    """Return the overrides by the students' own ids, and the ids that fit no one student."""
    owners = match_ids(list(overrides), ids)
    matched = {student: overrides[written] for written, student in owners.items()}
    return matched, [written for written in overrides if written not in owners]


def match_ids(written_ids: list[str], ids: list[str]) -> dict[str, str]:
    """Return the student for each id that was copied from grades.csv, where just one fits."""

    def loose(text: str) -> str:  # a spreadsheet drops leading zeros; grades.csv may add a quote
        return clean_id(text).lstrip("0").casefold()

    alike: dict[str, list[str]] = {}
    for student in ids:
        alike.setdefault(loose(student), []).append(student)
    exact = set(written_ids) & set(ids)
    owners, taken = {}, set(exact)
    for written in written_ids:
        fits = alike.get(loose(written), [])
        if written in exact:
            owners[written] = written
        elif len(fits) == 1 and fits[0] not in taken:
            owners[written] = fits[0]
            taken.add(fits[0])
    return owners


def _column(title: str) -> str:
    """Return the column that a title such as "Comments" or "Points (of 100)" means, or ""."""
    word = re.sub(r"[\W_]", "", title.partition("(")[0].casefold()).removesuffix("s")
    return word if word in COLUMNS else _SPELLINGS.get(word, "")


class _Sheet:
    """The file's header, and its rows by that."""

    def __init__(self, file: CsvFile) -> None:
        """Find the header, if there is one. Raises KitError."""
        self.file = file
        self.titles, self.columns = HEADER, HEADER
        first_line = next(filter(str.strip, file.lines), "")
        self._separator = max(SEPARATORS, key=first_line.count)
        self._start = self._find_header()

    def rows(self) -> Iterator[CsvRow]:
        """Yield the rows below the header, less remarks and repeats of it. Raises KitError."""
        place = self.columns.index("id")

        def fits(cells: list[str]) -> bool:
            return len(cells) > max(place, 1) and not re.search("[;\t|]", cells[place])

        for row in self.file.rows(self._start, self._separator, fits, trim=True):
            first = next(filter(None, row.cells), "#")
            if not first.startswith("#") and list(map(_column, row.cells)) != self.columns:
                yield row

    def override(self, row: CsvRow) -> tuple[str, Override]:
        """Return a row's id and what it says. Raises ValueError."""
        cells = dict.fromkeys(COLUMNS, "") | dict(zip(self.columns, row.cells, strict=False))
        if not cells["id"]:
            raise ValueError("the id is missing")
        self._refuse_a_split_number(row)
        beyond = list(filter(None, row.cells[len(self.columns) :]))  # of an unquoted comment
        if beyond and set(self.columns) - {*HEADER, ""}:
            raise ValueError("this row has more cells than the header; put quotes around its text")
        return cells["id"], Override(
            points=read_number("points", cells["points"]),
            comment=", ".join(filter(None, [cells["comment"], *beyond])),
            adjust=read_number("adjust", cells["adjust"]),
            note=cells["note"],
            due=read_typed_time("due", cells["due"]),
            submitted=read_typed_time("submitted", cells["submitted"]),
        )

    def unread(self, cells: list[str]) -> list[str]:
        """Name the columns in which a row holds something that is not read."""
        return [
            f"the column {title!r}" if title else f"column {number}, which has no title,"
            for number, (title, cell) in enumerate(zip(self.titles, cells, strict=False), start=1)
            if cell and not _column(title)
        ]

    def _find_header(self) -> int:
        """Take the columns from the header, and return the line below it, or 0 if there is none."""
        for index, line in enumerate(self.file.lines):
            for separator in SEPARATORS:
                around = '" ' + SEPARATORS.replace(separator, "")
                titles = [cell.strip().strip(around) for cell in line.split(separator)]
                if "id" not in map(_column, titles) or len(list(filter(None, titles))) < 2:
                    continue
                quoted = self.file.row(index, separator, trim=True)
                if quoted and 1 < len(quoted.cells) < len(titles):  # a title holds the separator
                    titles = quoted.cells
                self.titles, self.columns = titles, list(map(_column, titles))
                self._separator = separator
                self._check_header(index)
                self._check_above(index)
                return index + 1
        return 0

    def _check_header(self, index: int) -> None:
        known = list(filter(None, self.columns))
        if twice := [column for column in known if known.count(column) > 1]:
            raise self.file.error(index, f"there are two columns for {twice[0]}; keep one")
        strange = [title for title in self.titles if title and not _column(title)]
        if strange and not _MOVE_A_MARK & set(known):  # it may be meant for the marks
            problem = f"the column {strange[0]!r} is not understood"
            raise self.file.error(index, f"{problem}; they can be {', '.join(COLUMNS)}")

    def _check_above(self, header: int) -> None:
        for index, line in enumerate(self.file.lines[:header]):
            cells = (cell.strip(' "\r\n') for cell in line.split(self._separator))
            row = dict(zip(self.columns, cells, strict=False))
            number = row.get("points") or row.get("adjust")
            words = row.get("comment") or row.get("due") or row.get("submitted")
            is_filled = _NUMBER.fullmatch(number) if number else words
            if is_filled and re.fullmatch(r"[^\s#:]+", row.get("id", "")):
                problem = "this looks like a student's row, but is above the header"
                raise self.file.error(index, problem)

    def _refuse_a_split_number(self, row: CsvRow) -> None:
        """Raise ValueError if a comma between two cells could be a number's decimal mark."""
        typed = "".join(self.file.lines[row.start : row.end])
        spare = len(row.cells) - len(self.columns)
        following = [*self.columns[1:], "comment"]
        neighbors = zip(self.columns, following, row.cells, row.cells[1:], strict=False)
        for column, after, whole, rest in neighbors:
            pair = f"{whole},{rest}"
            is_number = whole and rest.isdigit() and _NUMBER.fullmatch(pair) and pair in typed
            has_its_cells = spare == 0 or (spare < 0 and after == "id")
            is_two_cells = has_its_cells and after not in ("comment", "note")
            if column in ("points", "adjust") and is_number and not is_two_cells:
                raise ValueError(
                    f"{pair} is ambiguous between commas. For one number write {whole}.{rest}; "
                    f'for two cells write {whole},"{rest}"'
                )
