"""Turning what is typed in the page's fields into answers."""

from labkit.gradebook.decisions import QUESTIONS, Value, check_answers
from labkit.gradebook.mark import Grade
from labkit.gradebook.overrides import read_number

LONGEST = 20_000  # characters of a comment


def read_answers(typed: dict[str, Value], grade: Grade) -> dict[str, Value]:
    """Return the answers, with None for an empty field. Raises ValueError, worded for the page."""
    answers = {}
    for question, answer in typed.items():
        kind, _, item = question.partition(" ")
        if isinstance(answer, str) and QUESTIONS.get(kind) is float:
            answer = read_number(item or kind, answer)
        elif isinstance(answer, str):
            if len(answer) > LONGEST:
                raise ValueError(f"a comment can have {LONGEST:,} characters at most")
            answer = answer.strip() or None
        most = grade.table.manual.get(item) if kind == "manual" else None
        if isinstance(answer, int | float) and most is not None and answer > most:
            raise ValueError(f"{item} is {answer:g}, but is out of {most:g}")
        answers[question] = answer
    check_answers(answers)
    return answers
