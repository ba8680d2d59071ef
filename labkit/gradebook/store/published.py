"""Reading back the grades.csv that the last run wrote, even if a spreadsheet has saved it since."""

from contextlib import suppress
from pathlib import Path

from labkit.errors import KitError
from labkit.gradebook.intake.export import read_export
from labkit.gradebook.numbers import parse_number
from labkit.gradebook.store.overrides import match_ids
from labkit.gradebook.student import Student

SHEET = "grades.csv"


def published_students(folder: Path) -> list[Student]:
    """Return those who have a row."""
    return [Student(row.get("student", key), key) for key, row in _rows(folder).items()]


def published_points(folder: Path, ids: list[str]) -> dict[str, dict[str, float]]:
    """Return the numbers in each student's row, by the titles of their columns."""
    rows = _rows(folder)
    owners = match_ids(list(rows), ids)
    return {student: _numbers(rows[written]) for written, student in owners.items()}


def published_scores(folder: Path, ids: list[str]) -> dict[str, float | None]:
    """Return each student's score."""
    return {key: row.get("score") for key, row in published_points(folder, ids).items()}


def _rows(folder: Path) -> dict[str, dict[str, str]]:
    try:
        header, *rows = read_export(folder / SHEET).rows
        key = header.index("id")
    except (KitError, ValueError):
        return {}
    return {row[key]: dict(zip(header, row, strict=True)) for row in rows}


def _numbers(row: dict[str, str]) -> dict[str, float]:
    numbers = {}
    for title, cell in row.items():
        with suppress(ValueError):
            if (number := parse_number(cell)) is not None:
                numbers[title] = number
    return numbers
