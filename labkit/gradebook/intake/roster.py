"""A course site's list of students, and its columns that could take the marks."""

import re
import unicodedata
from dataclasses import dataclass

from labkit.errors import KitError
from labkit.gradebook.intake.export import Export
from labkit.gradebook.intake.layouts import Assignment, columns, recognize
from labkit.gradebook.numbers import decimal_mark_of, parse_number
from labkit.gradebook.student import BLACKBOARD, BRIGHTSPACE, MOODLE

SUBMISSION = "Submission"  # a column that an instructor may add, to say whose work is whose
_GROUPS = ("Group", "Group name", "Groups", "Team")
_IDS = ("SIS User ID", "SIS Login ID", "Username", "Student ID", "OrgDefinedId", "ID number")
_EXCUSED = re.compile(r"(?i)ex|excus.*|exe[mn].*|befreit|dispens.*|vrijgesteld")
_NO = ("no", "non", "nein", "nee", "nej", "nei", "não", "nie", "ne")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Row:
    """One student on the roster."""

    cells: list[str]
    key: str  # Canvas's user id, Moodle's participant number, or a username
    name: str  # the given name first
    group: str
    submission: str  # the id of their submission, if the instructor has written it in
    family_first: str = ""  # the name in the other order, if the roster shows where it parts
    ids: tuple[str, ...] = ()  # the school's: student number, login, address
    is_damaged: bool = False  # whether a spreadsheet seems to have changed the key

    def __str__(self) -> str:
        return f"{self.name} ({self.key})" if self.name else self.key


class Roster:
    """A site's export, read."""

    def __init__(self, export: Export) -> None:
        """Raises KitError."""
        self.export = export
        self.layout = recognize(export)
        self.site = self.layout.site
        self.header = export.rows[0]
        self.added = columns(export, SUBMISSION)
        self.rows = self._rows(next(iter(columns(export, *_GROUPS)), None))
        self.assignments = self.layout.assignments
        if not self.assignments:
            raise KitError(
                f"{export.path} has no column for an assignment. Make one in {self.site} first."
            )
        maxima = [one.maximum for one in self.assignments]
        marks = [row[one.index] for row in export.rows[1:] for one in self.assignments]
        self.decimal_mark = decimal_mark_of(maxima + marks)

    def regroup(self, column: int) -> None:
        """Take the groups from a column whose title did not give it away."""
        self.rows = self._rows(column)

    def fact(self, row: Row, fact: str) -> str:
        """Return a row's cell in one of the columns that only Moodle has, or ""."""
        where = self.layout.facts.get(fact)
        return "" if where is None else " ".join(row.cells[where].split())

    @property
    def first_date(self) -> int:
        """Where the columns that describe a student end, in Moodle's worksheet."""
        facts = self.layout.facts
        return facts["due"] - 1 if "due" in facts else self.assignments[0].index

    def titled(self, title: str) -> list[Assignment]:
        """Return the columns that have a title, with or without what the site adds to it."""
        if self.site == MOODLE:  # a worksheet belongs to one assignment, which it does not name
            return self.assignments
        return [
            one
            for one in self.assignments
            if _words(title) in (_words(one.title), _words(self.header[one.index]))
        ]

    def same_as(self, header: str) -> Assignment | None:
        """Return the column that had this header in an earlier export, if it is here."""
        number = re.search(r"(?:\((\d+)\)|\| ?(\d+))\s*$", header)
        if number and self.site != MOODLE:  # which outlives a change of title
            fits = [one for one in self.assignments if one.id == (number[1] or number[2])]
        else:
            fits = self.titled(re.sub(r"(?i) Points Grade\s*(<.*>)?\s*$", "", header))
        return fits[0] if len(fits) == 1 else None

    def choice(self, column: Assignment) -> str:
        """Return the shortest title by which --column finds a column."""
        is_unique = len(self.titled(column.title)) == 1
        return column.title if is_unique else self.header[column.index]

    def out_of(self, column: Assignment) -> float | None:
        """Return what a column is out of, if the export says. Raises KitError if it takes none."""
        path = self.export.path
        shown = re.search(r"(Letter|Percentage|Text|Complete\S*)\]", self.header[column.index])
        if shown and self.site == BLACKBOARD:
            raise KitError(
                f"{path}: {column.title} is shown as {shown[1]}. In Blackboard, set its primary "
                "display to Score, and download it again."
            )
        try:
            most = parse_number(column.maximum, self.decimal_mark)
        except ValueError as error:
            line = self.export.lines[0]
            raise KitError(f"{path}, line {line}: {column.title} is out of {error}") from None
        if column.maximum.strip() and most is None:
            raise KitError(
                f"{path}: {column.title} is out of {column.maximum!r}, which is not a number"
            )
        return most or None

    def closed(self, row: Row, column: Assignment) -> str:
        """Return why a row is not to be given a mark, or ""."""
        held = row.cells[column.index].strip()
        if _EXCUSED.fullmatch(held):
            return "excused"
        if held.upper() == "N/A":
            return "not assigned this work"
        return "locked" if self.fact(row, "open").lower() in _NO else ""

    def number_held(self, row: Row, column: Assignment) -> float | None:
        """Return the mark that the site has now, if that is a number."""
        return parse_number(row.cells[column.index], self.decimal_mark or ".")

    def _rows(self, group: int | None) -> list[Row]:
        table = self.export.rows[1:]
        keys = [self._key(cells) for cells in table]
        damaged = _damaged(keys, [cells[self.layout.key] for cells in table], self.site)
        where = columns(self.export, *_IDS, "Email", "Email address")
        where += [n for n in range(len(self.header)) if all("@" in cells[n] for cells in table)]
        rows: dict[str, Row] = {}
        for line, key, cells in zip(self.export.lines[1:], keys, table, strict=True):
            parts = [p for n in self.layout.names for p in reversed(cells[n].split(", ", 1))]
            parts = [" ".join(part.split()) for part in parts if part.strip()]
            row = Row(
                cells,
                key,
                " ".join(parts),
                group="" if group is None else cells[group].strip(),
                submission="".join(clean_id(cells[n]) for n in self.added),
                family_first=" ".join(reversed(parts)) if len(parts) == 2 else "",
                ids=tuple(dict.fromkeys(filter(None, (clean_id(cells[n]) for n in where)))),
                is_damaged=key in damaged,
            )
            if not key:
                continue
            first = rows.setdefault(str(row) if is_rounded(key) else key, row)
            if first.cells != cells:
                advice = "Export it again" if row.is_damaged else "keep one row"
                raise KitError(f"{self.export.path}, line {line}: {key} is listed twice; {advice}")
        if not rows:
            raise KitError(f"{self.export.path} lists no student")
        return list(rows.values())

    def _key(self, cells: list[str]) -> str:
        key = clean_id(cells[self.layout.key])
        return re.sub(r"^\D*", "", key) if self.site == MOODLE else key


def clean_id(cell: str) -> str:
    """Return an id without what a site or a spreadsheet adds: #4711 and 4,711.00 are 4711."""
    text = cell.strip().lstrip("#'")
    if number := re.fullmatch(r"(\d{1,3}(?:[,.\s']\d{3})+|\d+)(?:[.,]00?)?", text):
        return re.sub(r"\D", "", number[1])
    return text


def is_rounded(text: str) -> bool:
    """Return whether a spreadsheet has cut a long id down to the likes of 1.23E+11."""
    return bool(_ROUNDED.fullmatch(text.strip()))


def _damaged(keys: list[str], cells: list[str], site: str) -> set[str]:
    """Return the keys that are rounded, or that seem to have lost their leading zeros."""
    damaged = set(filter(is_rounded, keys))
    if site in (BLACKBOARD, BRIGHTSPACE):  # whose keys are the school's, and so of one length
        bare = [cell.strip() for cell in cells if cell.strip().isdigit()]
        if bare and not any(key.startswith("0") for key in bare):
            longest = max(map(len, bare))
            damaged |= {key for key in bare if len(key) < longest}
    return damaged


def _words(title: str) -> list[str]:
    return unicodedata.normalize("NFKC", title).casefold().split()
