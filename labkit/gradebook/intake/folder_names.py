"""What the name of a plain folder or file suggests: a student, a section, or a piece of work."""

import re
from enum import Enum, auto
from functools import cache, lru_cache

from labkit.gradebook.intake.tree import program_names
from labkit.lab import labs

_TIMES = "spring summer winter thu"  # each of these is also a given name
_SECTIONS = """afternoon all batch class classes cohort comp course cs csc csci cse download
    downloads evening export fall graded groups late morning ontime period recitation sec sect
    section sections semester students submissions teams term tut tutorial uploads week
    mon tue wed fri monday tuesday wednesday thursday friday"""
_WORKS = """app archive assignment attempt backtracking backup code copy desktop documents draft
    exercise files final first fixed folder handout homework hw lab labs master my new of old
    original part program project projects puzzle pycharm python resubmission second solution
    source src starter student submission submit task test try ver version work working"""
_VERSION = re.compile(r"(?i)v[\d.]+|20\d\d([\W_]?\d\d?){2}")
_DATE = re.compile(r"20\d\d([01]\d[0-3]\d)?")


class Kind(Enum):
    """What a name suggests."""

    WORK = auto()  # lab3, v2, "old copy"
    SECTION = auto()  # sec1, "Monday class"
    SECTION_OR_STUDENT = auto()  # winter, thu
    STUDENT = auto()  # student1
    UNKNOWN = auto()  # ann, takuzu, 12345


@lru_cache(maxsize=10_000)
def kind_of(name: str) -> Kind:
    """Return what a name suggests."""
    if name.lower() in _TIMES.split():
        return Kind.SECTION_OR_STUDENT
    if name.lower() == "student" or _VERSION.fullmatch(name):
        return Kind.WORK
    own, common = own_words(name), words(name) & _common_words()
    if words(name) & {"student", "user", "participant"} and common <= {"student"}:
        return Kind.STUDENT
    if common & {*_SECTIONS.split(), *_TIMES.split()} and all(word.isdigit() for word in own):
        return Kind.SECTION
    return Kind.WORK if common and not own else Kind.UNKNOWN


def could_be_a_person(name: str) -> bool:
    """Return whether a name could be a student's."""
    return kind_of(name) not in (Kind.WORK, Kind.SECTION)


def words(name: str) -> set[str]:
    """Return the words in a name. A long number is a word too, unless it is a year or a date."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    found = re.findall(r"[^\W\d_]{2,}|\d{4,}", spaced.lower())
    return {word for word in found if not _DATE.fullmatch(word)}


def own_words(name: str) -> set[str]:
    """Return the words in a name that could tell whose it is."""
    return words(name) - _common_words()


def series(name: str) -> str:
    """Return what numbered names have in common, such as s0 for s1 and s12, or ""."""
    return re.sub(r"\d+", "0", name) if re.search(r"\D\d|\d{4}", name) else ""


@cache
def _common_words() -> set[str]:
    names = [*program_names(), *labs(), *(name.replace("-", "") for name in labs())]
    of_labs = {word for name in names for word in words(name) | words(name.lower())}
    return {*_TIMES.split(), *_SECTIONS.split(), *_WORKS.split(), *of_labs}
