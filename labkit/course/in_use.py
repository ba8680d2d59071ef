"""The course that this process works for. Its files and words come before the kit's.

A command, a run of pytest and a grades folder each say which course that is, as they start.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from labkit.course.ini import read_settings
from labkit.paths import InUse

SETTINGS = "course.ini"


def use_course(course: Path | None) -> None:
    """Work for this course from now on, or for none. Raises KitError."""
    settings = read_settings(course / SETTINGS) if course and (course / SETTINGS).exists() else []
    InUse.course = course
    InUse.words = {one.key: one.text for one in settings if one.section == "words" and one.text}


@contextmanager
def using(course: Path | None) -> Iterator[None]:
    """Work for this course for a while. Raises KitError."""
    before = InUse.course, InUse.words
    use_course(course)
    try:
        yield
    finally:
        InUse.course, InUse.words = before
