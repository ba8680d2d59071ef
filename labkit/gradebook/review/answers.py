"""Turning what is typed in the page's fields into answers."""

from collections.abc import Collection

from labkit.gradebook.intake.times import read_typed_time
from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.marks.timing import ZONES
from labkit.gradebook.numbers import parse_number, read_number
from labkit.gradebook.store.decisions import NOBODY, QUESTIONS, Value, check_answers

LONGEST = 20_000  # characters of a comment
_MOST_DAYS = 999


def read_answers(
    typed: dict[str, Value], grade: Grade | None, rows: Collection[str] = ()
) -> dict[str, Value]:
    """Return the answers, with None for an empty field. Raises ValueError, worded for the page.

    They are on a student's `grade`, or on the class. `rows` are the names of the roster's rows.
    """
    answers = {question: _read(question, answer) for question, answer in typed.items()}
    check_answers(answers)
    for question, answer in answers.items():
        if isinstance(answer, int | float):
            _check_range(question, answer, grade)
    for row in str(answers.get("rows") or NOBODY).split("\n"):
        if row != NOBODY and row not in rows:
            raise ValueError(f"{row!r} is not on the roster; choose from the list")
    has_a_time = answers.get("due") or answers.get("submitted")
    if has_a_time and grade and "days" in grade.decided.answers:
        answers.setdefault("days", None)  # which would outrank it
    return answers


def _read(question: str, answer: Value) -> Value:
    kind, _, subject = question.partition(" ")
    if not isinstance(answer, str):
        return answer
    if len(answer) > LONGEST:
        raise ValueError(f"a comment can have {LONGEST:,} characters at most")
    if not answer.strip():
        return None
    if kind in ("due", "submitted"):
        return read_typed_time(kind, answer)
    if kind == "zone":
        hours = parse_number(answer.upper().removeprefix("UTC"))
        if hours is None:
            raise ValueError(f"the zone is {answer!r}, but must be hours from UTC, like -5 or 5.5")
        return hours
    if QUESTIONS.get(kind) is float:
        return read_number(subject or kind, answer)
    return answer.strip()


def _check_range(question: str, number: float, grade: Grade | None) -> None:
    kind, _, subject = question.partition(" ")
    if grade and kind in ("manual", "check"):
        most = (grade.table.manual if kind == "manual" else grade.table.points).get(subject)
        if most is not None and not 0 <= number <= most:
            raise ValueError(f"{subject} is {number:g}, but is out of {most:g}")
    elif kind == "days" and not (0 <= number <= _MOST_DAYS and number == int(number)):
        raise ValueError(f"the days begun are {number:g}, but must be a whole number, like 2")
    elif kind == "zone" and not ZONES[0] <= number <= ZONES[1]:
        raise ValueError(f"the zone is {number:g}, but must be from {ZONES[0]} to {ZONES[1]} hours")
    elif kind == "scale" and number <= 0:
        raise ValueError("a column must be out of more than 0")
