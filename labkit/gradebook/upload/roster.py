"""A course site's list of students, with the column that the marks go into."""

import math
import re
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

from labkit.errors import KitError
from labkit.gradebook.intake.times import read_time
from labkit.gradebook.student import BLACKBOARD, MOODLE, Student
from labkit.gradebook.upload.export import read_export
from labkit.gradebook.upload.layouts import Assignment, columns, recognize

SUBMISSION = "Submission"  # a column that an instructor may add, to say whose work is whose
_EXCUSED = re.compile(r"(?i)ex|excus.*|exe[mn].*|befreit|dispens.*|vrijgesteld")
_MINUTES = {"year": 525_600, "day": 1440, "hour": 60, "min": 1, "sec": 1 / 60}


@dataclass(frozen=True, eq=False)
class Row:
    """One student on the roster."""

    cells: list[str]
    key: str  # Canvas's user id, Moodle's participant number, or a username
    name: str
    group: str
    submission: str  # the id of their submission, if the instructor has written it in

    def __str__(self) -> str:
        return f"{self.name} ({self.key})" if self.name else self.key


class Roster:
    """A site's export, read."""

    def __init__(self, path: Path, column: str = "", remembered: str = "") -> None:
        """Raises KitError. `remembered` is the column to take if it is there and none is named."""
        self.export = read_export(path)
        self.layout = recognize(self.export)
        self.site = self.layout.site
        self.header = self.export.rows[0]
        self.added = columns(self.export, SUBMISSION)
        groups = columns(self.export, "Group", "Group name", "Groups", "Team")
        self.rows = self._rows(groups[0] if groups else None)
        self.assignment = self._choose(column, remembered)
        self.decimal_mark = self._decimal_mark()
        self.maximum = self._maximum()

    def regroup(self, column: int) -> None:
        """Take the groups from a column whose title did not give it away."""
        self.rows = self._rows(column)

    def why_closed(self, row: Row) -> str:
        """Return why a row is not to be given a mark, or ""."""
        held = row.cells[self.assignment.index].strip()
        if _EXCUSED.fullmatch(held):
            return "excused"
        if held.upper() == "N/A":
            return "not assigned this work"
        return "locked" if self._fact(row, "open").lower() == "no" else ""

    def mark_held(self, row: Row) -> float | None:
        """Return the mark that the site has now."""
        return _as_number(row.cells[self.assignment.index], self.decimal_mark)

    def is_draft(self, row: Row) -> bool:
        return self._fact(row, "status").lower().startswith("draft")

    def with_facts(self, student: Student, row: Row) -> Student:
        """Return a student with their group, and the time and lateness that Moodle tells here."""
        if self.site != MOODLE or student.site not in (MOODLE, ""):
            return replace(student, group=row.group)
        status, late, minutes = self._fact(row, "status").lower(), "", None
        if span := re.search(r"((?:\d+ [a-z]+ )+)late\b", status):
            parts = re.findall(rf"(\d+) ({'|'.join(_MINUTES)})", span[1])
            late, minutes = "yes", math.ceil(sum(int(n) * _MINUTES[unit] for n, unit in parts))
        elif status.startswith("submitted"):
            late = "yes" if re.search(r"\blate\b", status) else "no"
        time = read_time(self._fact(row, "time"))
        return replace(student, group=row.group, time=time, late=late, minutes_late=minutes)

    def _fact(self, row: Row, fact: str) -> str:
        where = self.layout.facts.get(fact)
        return "" if where is None else " ".join(row.cells[where].split())

    def _choose(self, column: str, remembered: str) -> Assignment:
        assignments, path = self.layout.assignments, self.export.path
        if not assignments:
            raise KitError(
                f"{path} has no column for an assignment. Make one in {self.site} first."
            )

        def titled(title: str) -> list[Assignment]:
            wanted = unicodedata.normalize("NFKC", title).casefold().split()
            names = ((one, one.title, self.header[one.index]) for one in assignments)
            return [
                one
                for one, *both in names
                if wanted in (unicodedata.normalize("NFKC", n).casefold().split() for n in both)
            ]

        # A worksheet belongs to one assignment, which it does not name.
        fits = (
            titled(column) if column and self.site != MOODLE else titled(remembered) or assignments
        )
        if len(fits) != 1:
            titles = [one.title for one in assignments]
            choices = [
                one.title if titles.count(one.title) == 1 else self.header[one.index]
                for one in assignments
            ]
            problem = f"no one column named {column}" if column else "several columns for marks"
            listed = "".join(f'\n    --column "{choice}"' for choice in choices)
            raise KitError(f"{path} has {problem}. Give one of:{listed}")
        shown = re.search(r"(Letter|Percentage|Text|Complete\S*)\]", self.header[fits[0].index])
        if shown and self.site == BLACKBOARD:
            raise KitError(
                f"{path}: {fits[0].title} is shown as {shown[1]}. In Blackboard, set its primary "
                "display to Score, and download it again."
            )
        return fits[0]

    def _decimal_mark(self) -> str:
        """Return the mark that the export's own numbers have, or "" if none has any."""
        numbers = [one.maximum for one in self.layout.assignments]
        numbers += [
            row[one.index] for row in self.export.rows[1:] for one in self.layout.assignments
        ]
        marks = (
            re.fullmatch(r"[\d.,'\s]*\d([.,])(\d\d?|\d{4,}|\d+[Ee][+-]?\d+)", n.strip())
            for n in numbers
        )
        return next((mark[1] for mark in marks if mark), "")

    def _maximum(self) -> float | None:
        written = self.assignment.maximum.strip()
        if not self.decimal_mark and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", written):
            whole = re.sub("[.,]", "", written)
            raise KitError(
                f"{self.export.path}, line {self.export.lines[0]}: {self.assignment.title} is "
                f"out of {written}, which is ambiguous. Write {whole} or {int(whole) / 1000:g}."
            )
        most = _as_number(written, self.decimal_mark)
        if written and most is None:
            raise KitError(
                f"{self.export.path}: {self.assignment.title} is out of {written!r}, "
                "which is not a number"
            )
        return most or None

    def _rows(self, group: int | None) -> list[Row]:
        rows: dict[str, Row] = {}
        for line, cells in zip(self.export.lines[1:], self.export.rows[1:], strict=True):
            key = cells[self.layout.key].strip().lstrip("#'")
            key = re.sub(r"^\D*", "", key) if self.site == MOODLE else key
            names = [part for n in self.layout.names for part in reversed(cells[n].split(", ", 1))]
            team = "" if group is None else cells[group].strip()
            submission = "".join(cells[n].strip().lstrip("'") for n in self.added)
            row = Row(cells, key, " ".join(" ".join(names).split()), team, submission)
            if key in rows and rows[key].cells != cells:
                raise KitError(
                    f"{self.export.path}, line {line}: {key} is listed twice; keep one row"
                )
            if key:
                rows[key] = row
        if not rows:
            raise KitError(f"{self.export.path} lists no student")
        return list(rows.values())


def _as_number(written: str, decimal_mark: str) -> float | None:
    """Return a number that may have its thousands set off, or None for anything else."""
    whole, _, fraction = written.strip().partition(decimal_mark or "\0")
    number = re.sub(r"[.,'\s](?=\d{3}(?!\d))", "", whole) + f".{fraction}" * bool(fraction)
    return float(number) if re.fullmatch(r"(?i)\d+(\.\d+)?(e[+-]?\d\d?)?", number) else None
