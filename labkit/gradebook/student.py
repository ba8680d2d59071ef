"""Who handed something in, and the names of their files in a grades folder."""

import os
import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from labkit.text import fingerprint

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "Canvas", "Moodle", "Blackboard", "Brightspace"
GRADESCOPE, CLASSROOM = "Gradescope", "GitHub Classroom"


@dataclass
class Person:
    """Someone whom a download names, with the ids that the school knows them by."""

    name: str
    ids: list[str]


@dataclass
class Student:
    """A student or a group, and what the course site says of the attempt that is graded."""

    name: str
    id: str
    late: str = ""  # "yes" or "no", where the site says
    notes: list[str] = field(default_factory=list)  # for the student and the instructor alike
    site: str = ""  # empty for a plain folder
    time: str = ""  # as 2024-09-20T22:35:00, by the site's clock; Gradescope's has a zone
    minutes_late: int | None = None  # where the site says, and so with any extension allowed for
    group: str = ""
    # How the site finds this submission again: Canvas's id of a file, Blackboard's
    # "<assignment>_<username>", and for the others the name of a folder.
    address: str = ""
    people: list[Person] = field(default_factory=list)  # where the download gives school ids
    feedback_as: str = ""  # the name that Canvas will give the feedback, if that will not open

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Student":
        """Return the student that `dataclasses.asdict` gave this for."""
        student = cls(**data)
        student.people = [Person(**person) for person in data.get("people", [])]
        return student


def file_name(student_id: str) -> str:
    """Return an ASCII name that no other id shares, even where file names ignore case."""
    return _unique(student_id, _plain(_ascii(student_id)))


def code_folder(student: Student) -> str:
    """Return where a student's files are kept, inside the grades folder."""
    return f"code/id-{file_name(student.id)}"


def feedback_folder(student: Student) -> str:
    """Return where a student's feedback goes, inside the grades folder."""
    name = f"{_plain(student.name)}_{_unique(student.id, _plain(student.id))}"
    try:
        os.fsencode(name)
    except UnicodeError:  # an ASCII locale
        name = _ascii(name)
    return f"feedback/{name}"


def _unique(student_id: str, shown: str) -> str:
    if re.fullmatch("[a-z0-9-]{1,40}", student_id):
        return student_id
    return f"{shown}.{fingerprint(student_id.encode('utf-8', 'backslashreplace'))[:8]}"


def _plain(text: str) -> str:
    """Return the start of a text, so short that two fit the 255 bytes of a file's name."""
    start = re.sub(r"\W+", "-", text)[:40].encode()[:100]
    return start.decode(errors="ignore").strip("-")


def _ascii(text: str) -> str:
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
