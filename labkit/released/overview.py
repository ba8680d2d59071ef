"""The overview's released function."""

from labkit.gradebook.book import Book
from labkit.gradebook.mark import Grade
from labkit.gradebook.overview import write_index, write_listing
from labkit.gradebook.records import Folder


def write_overview(folder: Folder, grades: list[Grade], problems: list[str]) -> None:
    """Write the page. `problems` are the files and overrides that fit no student."""
    book = Book(folder)
    book.grades = {grade.student.id: grade for grade in grades}
    for grade in grades:
        write_listing(book, grade)
    write_index(book, [f"{problem} matches no student." for problem in problems])
