"""A student's final grade, and the spreadsheet and feedback files that report it."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from labkit.checks.report import Places, feedback, printable, save_puzzles
from labkit.checks.results import Result
from labkit.checks.table import Table
from labkit.gradebook.download import Student
from labkit.gradebook.overrides import Override
from labkit.gradebook.records import feedback_folder
from labkit.text import write_text


@dataclass(frozen=True)
class Grade:
    """A result, scored by today's table and overrides."""

    student: Student
    result: Result
    table: Table
    override: Override

    @property
    def score(self) -> float | None:
        """The score, or None if the grader itself failed."""
        if self.override.points is not None:
            return self.override.points
        return None if self.result.status == "grader error" else self.result.score(self.table)

    @property
    def status(self) -> str:
        """One or two words, then whatever else the instructor should know."""
        status = self.result.status
        if status in ("refused", "grader error"):
            status += f": {self.result.message.partition(': ')[2].rstrip('.')}"
        parts = [status, *self.result.flags, *self.student.notes]
        if self.result.fails_lab:
            parts.append("the design fails the lab")
        if self.override.points is not None:
            above = self.override.points > self.table.total
            parts.append("overridden, to more than the total" if above else "overridden")
        return " ".join(printable("; ".join(parts)).split())


def write_sheet(path: Path, grades: list[Grade], table: Table) -> None:
    """Write grades.csv. The byte order mark is what makes Excel read accents rightly."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["student", "id", "score", "late", "status", *table.points])
    for grade in grades:
        student, score = grade.student, "" if grade.score is None else f"{grade.score:g}"
        points = [f"{earned:g}" for earned in grade.result.points(table).values()]
        words = [student.name, student.id, score, student.late, grade.status]
        writer.writerow([*map(_as_text, words), *points])
    write_text(path, "\ufeff" + text.getvalue())


def _as_text(cell: str) -> str:
    """Return a cell that a spreadsheet will not take for a formula, even if it splits at ";"."""
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", " ".join(printable(cell).split()))


def write_feedback(folder: Path, grade: Grade) -> None:
    """Write a student's feedback, with the failing boards beside it."""
    own = folder / feedback_folder(grade.student)
    for old in (*own.glob("*-*x*.in"), *own.glob("*-[0-9].txt")):  # from before they were listed
        old.unlink()
    save_puzzles(grade.result, own)
    lines = [f"{grade.result.lab}: {grade.student.name} ({grade.student.id})"]
    lines += [f"Note: {note}." for note in grade.student.notes]
    if grade.result.puzzle_files():
        lines.append("To try a failing puzzle, copy it from beside this file into your lab folder.")
    if grade.result.status == "grader error":
        lines += ["", grade.result.message]
    else:
        lines += ["", feedback(grade.result, grade.table, Places())]
    if grade.override.points is not None:
        lines.append(f"Final score, set by your instructor: {grade.score:g}/{grade.table.total:g}")
    if grade.override.comment:
        lines.append(f"Your instructor's comment: {grade.override.comment}")
    write_text(own / "feedback.txt", "\ufeff" + printable("\n".join(lines)) + "\n")
