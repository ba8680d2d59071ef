"""What Moodle's grading worksheet tells of when a student handed in."""

import re
from dataclasses import dataclass

from labkit.course.late import Lateness
from labkit.gradebook.intake.layouts import has_date
from labkit.gradebook.intake.roster import Roster, Row
from labkit.gradebook.intake.times import read_time

_MINUTES = {"year": 525_600, "day": 1440, "hour": 60, "min": 1, "sec": 0}
# A status gives a span's two largest units, and drops the rest: up to this many minutes.
_DROPPED = {"year": 1439, "day": 59}


@dataclass(frozen=True)
class Status:
    """One row's word on a submission."""

    time: str = ""  # of its last change
    due: str = ""  # the student's own date, if an override gives one
    lateness: Lateness | None = None  # with any extension allowed for
    unread: str = ""  # words in another language, which may tell of an extension
    is_draft: bool = False
    is_outdated: bool = False  # the worksheet was exported before the present submission


def read_status(roster: Roster, row: Row) -> Status:
    """Return what a row of a worksheet tells."""
    time, due = read_time(roster.fact(row, "time")), read_time(roster.fact(row, "due"))
    if "status" in roster.layout.facts:
        status = roster.fact(row, "status").lower()
        return Status(time, due, _lateness(status), is_draft=status.startswith("draft"))
    last_name = max(roster.layout.names, default=0)
    words = [cell.strip() for cell in row.cells[last_name + 1 : roster.first_date]]
    remarks = [cell for cell in words if re.search(r" - .*\d", cell)]
    # In any language, a span after the dash says that it is late, and a date gives an extension.
    if extensions := list(filter(has_date, remarks)):
        return Status(time, due, unread=extensions[0])
    if remarks or due:
        return Status(time, due)
    has_submitted = roster.fact(row, "time") not in ("", "-")
    on_time = Lateness.exactly(0) if has_submitted else None
    return Status(time, due, on_time, unread=", ".join(w for w in words if "@" not in w) or "?")


def _lateness(status: str) -> Lateness | None:
    span = re.search(r"((?:\d+ [a-z]+ )+)late\b", status)
    parts = re.findall(rf"(\d+) ({'|'.join(_MINUTES)})", span[1]) if span else []
    if parts:
        minutes = sum(int(number) * _MINUTES[unit] for number, unit in parts)
        if dropped := _DROPPED.get(parts[0][1]):
            return Lateness(minutes + 1, minutes + dropped)
        return Lateness.exactly(minutes + (parts[-1][1] == "sec"))
    if re.search(r"\blate\b", status):
        return Lateness(least=1)
    return Lateness.exactly(0) if status.startswith("submitted") else None
