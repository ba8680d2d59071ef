"""Writing all that reports on a grades folder: the sheet, the feedback, the overview, upload/."""

from dataclasses import dataclass
from pathlib import Path

from labkit.gradebook.book import Book
from labkit.gradebook.code import move_aside
from labkit.gradebook.decisions import OVERRIDES, read_decisions
from labkit.gradebook.lecture import write_replays
from labkit.gradebook.mark import Grade
from labkit.gradebook.overrides import HEADER, read_overrides
from labkit.gradebook.overview import write_index, write_listing
from labkit.gradebook.records import Folder
from labkit.gradebook.sheet import write_feedback, write_sheet
from labkit.gradebook.student import feedback_folder
from labkit.gradebook.upload import write_upload
from labkit.text import write_text


@dataclass(frozen=True)
class Reports:
    """What was written."""

    grades: list[Grade]
    warnings: list[str]  # sentences for the instructor, beside the folder's own `problems`


def check_decisions(path: Path) -> None:
    """Raise KitError for a slip in what people wrote, which should not wait for a long run."""
    read_overrides(path / OVERRIDES)
    read_decisions(path)


def write_reports(folder: Folder) -> Reports:
    """Write every report, from the folder alone. The caller holds its lock. Raises KitError."""
    if not (folder.path / OVERRIDES).exists():
        write_text(folder.path / OVERRIDES, ",".join(HEADER) + "\n")
    book = Book(folder)
    write_student_reports(book)
    return write_class_reports(book)


def write_student_reports(book: Book) -> None:
    """Write each student's feedback and listing, and the replays for the lecture."""
    path = book.folder.path
    current = {path / feedback_folder(grade.student) for grade in book.grades.values()}
    for feedback in list(path.glob("feedback/*/feedback.txt")):
        if feedback.parent not in current:  # under a former name, it would pass for today's
            move_aside(feedback.parent, path / "replaced")
    for grade in book.grades.values():
        write_feedback(path, grade)
        write_listing(book, grade)
    write_replays(book)


def write_class_reports(book: Book) -> Reports:
    """Write the reports on the whole class, once each student's feedback is up to date."""
    grades = list(book.grades.values())
    warnings = book.warnings() + write_upload(book.folder, grades)
    write_index(book, warnings)
    write_sheet(book.folder.path / "grades.csv", grades, book.folder.table)  # last: Excel locks it
    return Reports(grades, warnings)
