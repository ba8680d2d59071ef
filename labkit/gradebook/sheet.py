"""The spreadsheet and the feedback files that report the marks."""

import csv
import io
import re
import textwrap
from pathlib import Path

from labkit.checks.report import SAVED, Places, feedback, printable, save_puzzles
from labkit.course.table import Table
from labkit.gradebook.mark import Grade as Grade
from labkit.gradebook.student import feedback_folder
from labkit.text import write_text


def write_sheet(path: Path, grades: list[Grade], table: Table) -> None:
    """Write grades.csv. The byte order mark is what makes Excel read accents rightly."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        ["student", "id", "score", "late", "status", *table.points, *map(_as_text, table.manual)]
    )
    for grade in grades:
        student = grade.student
        points = [*grade.result.points(table).values(), *grade.manual.values()]
        words = [student.name, student.id, _number(grade.score), grade.was_late, grade.status]
        writer.writerow([*map(_as_text, words), *map(_number, points)])
    write_text(path, "\ufeff" + text.getvalue())


def _number(number: float | None) -> str:
    return "" if number is None else f"{number:g}"


def _as_text(cell: str) -> str:
    """Return a cell that a spreadsheet will not take for a formula, even if it splits at ";"."""
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", " ".join(printable(cell).split()))


def feedback_text(grade: Grade) -> str:
    """Return all that a student is told. A private note is no part of it."""
    result, table = grade.counted, grade.table
    lines = [f"{result.lab}: {grade.student.name} ({grade.student.id})"]
    lines += [f"Note: {note}." for note in grade.student.notes]
    if result.puzzle_files():
        lines.append("To try a failing puzzle, copy it from beside this file into your lab folder.")
    if grade.automatic is None:
        lines += ["", result.message]
    else:
        lines += ["", feedback(result, table, Places())]
    if grade.result.fails_lab and not result.fails_lab:
        lines.append("Your instructor has decided that this design does not fail the lab.")
    lines += _final_score(grade)
    if grade.comment:
        lines.append(f"Your instructor's comment: {grade.comment}")
    on_lines = grade.decided.subjects("line")
    if on_lines:
        lines += ["", "Your instructor's comments on single lines:"]
    for place in sorted(on_lines, key=lambda place: (place.rpartition(":")[0], len(place), place)):
        earlier = " of your earlier submission" if f"line {place}" in grade.decided.stale else ""
        lines += [f"{place}{earlier}", textwrap.indent(on_lines[place], "    ")]
    return printable("\n".join(lines)) + "\n"


def _final_score(grade: Grade) -> list[str]:
    """Return how the mark comes about, unless it is simply the checks' score."""
    if grade.score is None:
        return [] if grade.automatic is None else ["Your final score is not settled yet."]
    score = f"{grade.score:g}/{grade.table.total:g}"
    if "points" in grade.decided.answers:
        return [f"Final score, set by your instructor: {score}"]
    if len(grade.parts) == 1:
        return []
    lines = [f"{points:>7g}  {reason}" for reason, points in grade.parts.items()]
    return ["", *lines, f"Final score: {score}"]


def write_feedback(folder: Path, grade: Grade) -> None:
    """Write a student's feedback, with the failing boards beside it."""
    own = folder / feedback_folder(grade.student)
    if not (own / SAVED).exists():  # the first release kept no list of its puzzles
        for old in (*own.glob("*-*x*.in"), *own.glob("*-[0-9].txt")):
            old.unlink()
    save_puzzles(grade.result, own)
    write_text(own / "feedback.txt", "\ufeff" + feedback_text(grade))
