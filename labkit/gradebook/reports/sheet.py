"""The spreadsheet of the class's marks, grades.csv."""

import csv
import io
import re

from labkit.checks.report import printable
from labkit.course.table import Table
from labkit.gradebook.marks.grade import Grade


def sheet_bytes(grades: list[Grade], table: Table) -> bytes:
    """Return the file. The byte order mark is what makes Excel read accents rightly."""
    text = io.StringIO()
    writer = csv.writer(text)
    titles = ["student", "id", "score", "late", "status", *table.points, *table.manual]
    writer.writerow(map(as_text, titles))
    for grade in grades:
        points = [*grade.offered.points(table).values(), *grade.manual.values()]
        words = [grade.name, grade.student.id, _number(grade.score), grade.was_late, grade.status]
        writer.writerow([*map(as_text, words), *map(_number, points)])
    return f"\ufeff{text.getvalue()}".encode("utf-8", "replace")


def _number(number: float | None) -> str:
    return "" if number is None else f"{number:g}"


def as_text(cell: str) -> str:
    """Return a cell that a spreadsheet will not take for a formula, even if it splits at ";"."""
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", " ".join(printable(cell).split()))
