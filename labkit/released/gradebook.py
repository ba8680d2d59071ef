"""Sorting and grading a class, when an attempt was a bare list of files."""

from collections.abc import Iterator

from labkit.gradebook.grading import grade_students
from labkit.gradebook.intake.attempts import HandIn
from labkit.gradebook.intake.download import sort_files
from labkit.gradebook.intake.tree import Node
from labkit.gradebook.review.session import Session
from labkit.gradebook.store.folder import Folder
from labkit.gradebook.store.records import Record
from labkit.gradebook.student import Student
from labkit.running.files import Entry

Attempt = list[Entry]
Desk = Session


def sort_download(entries: list[Entry]) -> tuple[list[tuple[Student, list[Attempt]]], list[str]]:
    download = sort_files([Node("", entries, True)])
    students = [
        (own[0].student, [one.entries for one in own]) for own in download.students.values()
    ]
    return students, [path.removeprefix("/") for path in download.unmatched]


def grade_class(
    folder: Folder, students: list[tuple[Student, list[Attempt]]], stored: dict[str, Record]
) -> Iterator[tuple[Record, bool]]:
    given = {who.id: [HandIn(who, entries) for entries in own] for who, own in students}
    return grade_students(folder, given, {key: stored[key] for key in given.keys() & stored.keys()})
