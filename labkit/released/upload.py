"""The way back to a site, when a roster had one column and a tie was an error."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from labkit.errors import KitError
from labkit.gradebook.intake import roster as intake
from labkit.gradebook.intake.export import read_export
from labkit.gradebook.intake.moodle import read_status
from labkit.gradebook.intake.roster import SUBMISSION, Row
from labkit.gradebook.marks.book import Book
from labkit.gradebook.marks.finder import NOT_FOUND
from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.marks.join import join_rosters
from labkit.gradebook.publish import Publisher
from labkit.gradebook.store.folder import Folder
from labkit.gradebook.store.own_files import OwnFiles
from labkit.gradebook.store.rosters import Rosters, keep_rosters, no_one_column
from labkit.gradebook.store.settings import Settings
from labkit.gradebook.student import MOODLE, Student
from labkit.gradebook.upload.files import UPLOAD as UPLOAD
from labkit.gradebook.upload.files import marks_table
from labkit.gradebook.upload.plan import Return
from labkit.gradebook.upload.statement import remarks, statement


class Roster(intake.Roster):
    """A site's export, with the column that the marks go into."""

    def __init__(self, path: Path, column: str = "", remembered: str = "") -> None:
        super().__init__(read_export(path))
        fits = self.titled(column) if column else self.assignments
        if remembered and not column:
            fits = list(filter(None, [self.same_as(remembered)]))
        if len(fits) != 1:
            raise no_one_column(self, column or remembered)
        self.assignment = fits[0]
        self.maximum = self.out_of(self.assignment)

    def why_closed(self, row: Row) -> str:
        return self.closed(row, self.assignment)

    def mark_held(self, row: Row) -> float | None:
        return self.number_held(row, self.assignment)

    def is_draft(self, row: Row) -> bool:
        return self.site == MOODLE and read_status(self, row).is_draft

    def with_facts(self, student: Student, row: Row) -> Student:
        """Return a student with their group, and the time and lateness that Moodle tells here."""
        if self.site != MOODLE or student.site not in (MOODLE, ""):
            return replace(student, group=row.group)
        status, late, minutes = read_status(self, row), "", None
        if (known := status.lateness) and not status.unread:
            late = "yes" if known.least else "no"
            if known.least and known.most - known.least < 1440:
                minutes = int(known.least) - (known.most > known.least)
        return replace(student, group=row.group, time=status.time, late=late, minutes_late=minutes)


@dataclass
class Join:
    rows: dict[str, list[Row]] = field(default_factory=dict)
    doubts: list[Student] = field(default_factory=list)  # whose name is not their row's


def join(roster: Roster, students: list[Student]) -> Join:
    """Return the rows that are sure. Raises KitError on a tie."""
    found, result = join_rosters([roster], students), Join()
    for student in students:
        result.rows[student.id] = found.rows(student.id)
        match = found.matches.get(student.id)
        if match and match.doubt and match.rows:
            result.doubts.append(student)
        elif match and match.offers and not match.has_a_favorite and match.doubt != NOT_FOUND:
            rows = " or ".join(str(row) for offer in match.offers for row in offer)
            raise KitError(
                f"{roster.export.path}: the submission of {student.name} ({student.id}) could be "
                f"{rows}, but {match.doubt}. To settle it, add a column {SUBMISSION} to that file."
            )
    return result


def open_roster(folder: Path, settings: Settings, given: Path | None, column: str) -> Roster | None:
    if not given and not settings.roster:
        if column:
            raise KitError("--column names a column of the site's export: give that with --roster")
        return None
    return Roster(given or folder / settings.roster, column, settings.column)


def keep_roster(folder: Path, settings: Settings, roster: Roster) -> None:
    keep_rosters(folder, settings, Rosters({roster: roster.header[roster.assignment.index]}))


def write_upload(folder: Folder, grades: Sequence[Grade]) -> list[str]:
    """Bring upload/ up to date for these grades, and return sentences for the instructor."""
    if not folder.settings.roster:
        return []
    book, publisher = Book(folder), Publisher()
    book.grades = {grade.student.id: grade for grade in grades}
    book.join_rows()
    with OwnFiles(folder.path) as own:
        publisher.write_for_students(book, own)
        plan, _ = publisher.write_upload(book, own)
    return remarks(plan) + statement(plan)


def marks_file(roster: Roster, returns: list[Return]) -> bytes:
    return marks_table(roster, roster.assignment, returns)


def read_feedback(folder: str) -> str:
    """Return a student's feedback, which holds its puzzles."""
    return Path(folder, "feedback.txt").read_text("utf-8-sig", "replace")
