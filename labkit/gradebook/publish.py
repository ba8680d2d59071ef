"""Writing all that follows from a grades folder: the sheet, feedback, overview and upload/."""

from dataclasses import dataclass, field
from pathlib import Path

from labkit.gradebook.marks.book import Book
from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.reports.feedback import feedback_text, save_feedback
from labkit.gradebook.reports.lecture import write_replays
from labkit.gradebook.reports.overview import write_index, write_listing
from labkit.gradebook.reports.sheet import sheet_bytes
from labkit.gradebook.store.code import move_aside
from labkit.gradebook.store.decisions import OVERRIDES, read_decisions
from labkit.gradebook.store.folder import Folder
from labkit.gradebook.store.overrides import HEADER, read_overrides
from labkit.gradebook.store.own_files import OwnFiles
from labkit.gradebook.store.published import SHEET
from labkit.gradebook.store.unread import unread_files
from labkit.gradebook.student import feedback_folder
from labkit.gradebook.upload.files import UPLOAD, upload_files
from labkit.gradebook.upload.plan import Plan
from labkit.gradebook.upload.statement import remarks, statement
from labkit.text import write_text


@dataclass(frozen=True)
class Reports:
    """What was written."""

    grades: list[Grade]
    warnings: list[str]  # sentences for the instructor, beside the folder's own `problems`
    plan: Plan | None = None
    uploads: list[str] = field(default_factory=list)  # the files in upload/, in their order


def check_decisions(path: Path) -> None:
    """Raise KitError for a slip in what people wrote, which should not wait for a long run."""
    read_overrides(path / OVERRIDES)
    read_decisions(path)


def write_reports(folder: Folder) -> Reports:
    """Write every report, from the folder alone. The caller holds its lock. Raises KitError."""
    if not (folder.path / OVERRIDES).exists():
        write_text(folder.path / OVERRIDES, ",".join(HEADER) + "\n")
    return Publisher().publish(Book(folder))


class Publisher:
    """Writes a book's reports, and later only what has changed. Its methods raise KitError."""

    def __init__(self) -> None:
        self._feedback: dict[str, tuple[Grade, str]] = {}  # as last written, by student
        self._has_listings = False

    def publish(self, book: Book, replays: bool = True) -> Reports:
        """Bring every report up to date. Recording the lecture's `replays` takes a while."""
        with OwnFiles(book.folder.path) as own:
            self.write_for_students(book, own)
            # Before the pages, so that no failure there leaves an old upload looking current.
            plan, uploads = self.write_upload(book, own)
            if replays:
                write_replays(book)
            grades = list(book.grades.values())
            try:  # Excel may hold this one
                own.write(SHEET, sheet_bytes(grades, book.folder.table))
            finally:
                unread = unread_files(book.folder.path, book.decision_ids)
                warnings = book.warnings() + unread + remarks(plan)
                write_index(book, warnings, statement(plan, len(grades)))
        return Reports(grades, warnings, plan, uploads)

    def write_for_students(self, book: Book, own: OwnFiles) -> None:
        """Write each student's feedback and listing."""
        if not self._has_listings:
            _shelve_former_feedback(book)
            for grade in book.grades.values():
                write_listing(book, grade)
            self._has_listings = True
        for key, grade in book.grades.items():
            if key not in self._feedback or self._feedback[key][0] is not grade:
                text = feedback_text(grade)
                save_feedback(own, grade, text)
                self._feedback[key] = grade, text

    def write_upload(self, book: Book, own: OwnFiles) -> tuple[Plan, list[str]]:
        """Write upload/, and return its plan and the names of its files."""
        plan = Plan(book)
        files = upload_files(plan, lambda grade: self._feedback[grade.student.id][1])
        current = {f"{UPLOAD}/{name}": data for name, data in files.items()}
        # One that is left over would pass for today's.
        own.remove([name for name in own.names(UPLOAD) if name not in current])
        for name, data in current.items():
            own.write(name, data)
        return plan, list(current)


def _shelve_former_feedback(book: Book) -> None:
    """Move away feedback under a former name, which would pass for today's."""
    path = book.folder.path
    current = {path / feedback_folder(grade.student) for grade in book.grades.values()}
    for feedback in list(path.glob("feedback/*/feedback.txt")):
        if feedback.parent not in current:
            move_aside(feedback.parent, path / "replaced")
