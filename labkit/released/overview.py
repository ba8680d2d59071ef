"""The released functions that wrote one report each."""

from pathlib import Path

from labkit.course.table import Table
from labkit.gradebook.marks.book import Book, headline
from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.publish import Publisher, Reports
from labkit.gradebook.reports.feedback import feedback_text, save_feedback
from labkit.gradebook.reports.lecture import replay_files, write_replays
from labkit.gradebook.reports.overview import write_index, write_listing
from labkit.gradebook.reports.sheet import sheet_bytes
from labkit.gradebook.store.folder import Folder
from labkit.gradebook.store.own_files import OwnFiles
from labkit.gradebook.store.settings import RUN
from labkit.text import write_bytes


def write_overview(folder: Folder, grades: list[Grade], problems: list[str]) -> None:
    """Write the page. `problems` are the files and overrides that fit no student."""
    book = Book(folder)
    book.grades = {grade.student.id: grade for grade in grades}
    for grade in grades:
        write_listing(book, grade)
    write_index(book, [f"{problem} matches no student." for problem in problems])


def write_sheet(path: Path, grades: list[Grade], table: Table) -> None:
    if not (path.parent / RUN).exists():
        return write_bytes(path, sheet_bytes(grades, table))
    with OwnFiles(path.parent) as own:
        own.write(path.name, sheet_bytes(grades, table))


def write_feedback(folder: Path, grade: Grade) -> None:
    with OwnFiles(folder) as own:
        save_feedback(own, grade, feedback_text(grade))


def write_student_reports(book: Book) -> None:
    with OwnFiles(book.folder.path) as own:
        Publisher().write_for_students(book, own)
    write_replays(book)


def write_class_reports(book: Book) -> Reports:
    return Publisher().publish(book, replays=False)


def replays(book: Book) -> dict[str, str]:
    """Return the replays that are written, by the headline of their finding."""
    students = book.by_finding()
    return {headline(one, students[one]): file for one, file in replay_files(book).items()}
