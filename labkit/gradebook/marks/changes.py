"""Grading into a folder again: whether it is the same class, and which marks that changed."""

from collections.abc import Mapping
from pathlib import Path

from labkit.errors import KitError
from labkit.gradebook.marks.grade import Grade
from labkit.gradebook.store.records import Record
from labkit.gradebook.student import GRADESCOPE, MOODLE, Student
from labkit.text import counted


def refuse_another_class(folder: Path, new: list[Student], stored: Mapping[str, Record]) -> None:
    """Raise KitError if most of the download is new to the folder, and most of the folder absent.

    One or two latecomers are not a class.
    """
    # Some sites number each course's students from the start, so the names must agree too.
    same = sum(
        student.id in stored and _may_be_one(student, stored[student.id].student) for student in new
    )
    strangers, absent = len(new) - same, len(stored) - same
    if min(strangers, absent) > same and not (strangers <= 2 and 2 * strangers <= len(stored)):
        raise KitError(
            f"This looks like another class: {folder} holds {counted(len(stored), 'student')}, and "
            f"only {same} of the {len(new)} in this download {'is' if same == 1 else 'are'} among "
            "them. Nothing was changed.\nName a new folder with -o. For another section or "
            "latecomers of the same class, give --add."
        )


def _may_be_one(new: Student, old: Student) -> bool:
    is_unnamed = {new.name, old.name} & {new.id, "anon", "Participant"}
    return bool(is_unnamed) or new.name == old.name or (new.site == old.site != MOODLE)


def earlier_id(student: Student, stored: Mapping[str, Record]) -> str:
    """Return the id under which a folder already holds a student, so that decisions stay theirs.

    An earlier kit knew a submission from Gradescope only by the name of its folder.
    """
    if student.site != GRADESCOPE or student.id in stored:
        return student.id
    if student.address in stored:
        return student.address
    same = (key for key, record in stored.items() if record.student.people == student.people)
    return next(same, student.id)


def changes(before: Mapping[str, float | None], grades: list[Grade]) -> list[str]:
    """Return the lines that list each changed mark, old and new."""

    def shown(score: float | None) -> str:
        return "no mark" if score is None else f"{score:g}"

    lines = [
        f"  {grade.name} ({key}): {shown(before[key])} -> {shown(grade.score)}"
        for grade in grades
        if (key := grade.student.id) in before and shown(before[key]) != shown(grade.score)
    ]
    return [f"{counted(len(lines), 'mark')} changed:", *lines] if lines else []
