"""Which folders of a download hold a class or a section, and which one student's work.

Shape alone cannot tell a/b/solver.py with a student a from the same with a section a. So a
folder's name, what it holds and what its neighbors hold all have a say.
"""

import re
from collections import Counter
from enum import IntEnum
from functools import cache, lru_cache

from labkit.gradebook.intake.sites import canvas_labels, read_label
from labkit.gradebook.intake.tree import WORK, Node, program_names
from labkit.lab import labs
from labkit.running.files import is_clutter

_SECTIONS = """all batch class classes cohort comp course cs csc csci cse download downloads export
    fall graded groups late ontime period recitation sec sect section sections semester spring
    students submissions summer teams term tut tutorial uploads week winter
    mon tue wed thu fri monday tuesday wednesday thursday friday morning afternoon evening"""
_WORKS = """app archive assignment attempt backtracking backup code copy desktop documents draft
    exercise files final first fixed folder handout homework hw lab labs master my new of old
    original part program project projects puzzle pycharm python resubmission second solution
    source src starter student submission submit task test try ver version work working"""
_DEEPEST = 6


class _Kind(IntEnum):
    """What a name suggests."""

    WORK = 0  # lab3, v2, "old copy"
    SECTION = 1  # sec1, "Monday class"
    ANYONE = 2
    STUDENT = 3  # student1


def is_one_students_work(node: Node) -> bool:
    """Return whether a folder has a program at its top, and no students below."""
    has_program = any(child.name in program_names() for child in node.children)
    has_people = any(_kind(child.stem) > _Kind.WORK for child in node.holders)
    return has_program and not has_people and not _holds_a_download(node, False)


def collections(nodes: list[Node], may_wrap: bool = True, depth: int = 0) -> set[Node]:
    """Return those of the folders that lie side by side that hold students."""
    downloads = {node for node in nodes if _holds_a_download(node, False)}
    peers = [node for node in nodes if node.holds_work and node not in downloads]
    if depth > _DEEPEST:
        return downloads
    alone = may_wrap and len(peers) == 1
    # What several students have under one name is a part of the lab, not a person.
    uses = Counter(name for node in peers for name in {child.stem for child in node.children})
    people = {node: _people(node, uses) for node in peers}
    crowded = [node for node in peers if len(people[node]) > 1 and not node.has_own_code]
    is_usual = 2 * len(crowded) >= len(peers) and (len(crowded) > 1 or all(people.values()))
    is_usual &= alone or len(peers) > 1
    nested = {node: collections(node.holders, alone, depth + 1) for node in peers}
    deep = [node for node in peers if sum(len(c.holders + c.sources) for c in nested[node]) > 1]
    sections = {node for node in peers if _kind(node.stem) == _Kind.SECTION}
    shapes = {_shape(node) for node in peers if _kind(node.stem) >= _Kind.ANYONE}

    def is_collection(node: Node) -> bool:
        kind, named = _kind(node.stem), people[node]
        in_folders = [child for child in named if child in node.holders]
        if _holds_a_download(node, alone or bool(downloads) or kind < _Kind.ANYONE):
            return True
        if node.has_own_code:  # which may be the starter, lying beside the students' folders
            return len(named) > (1 if node in sections else 3)
        if node in sections or (alone and kind == _Kind.WORK):
            if in_folders or len(node.holders) > 1 or nested[node]:
                return True
            return len(named) > 1 or bool(named and (alone or len({*sections, *crowded}) > 1))
        if kind < _Kind.STUDENT and any(_kind(child.stem) == _Kind.STUDENT for child in named):
            return len(named) > 1 or not uses[named[0].stem] > 1
        if len(named) > 1:
            return is_usual or len(in_folders) > 3 or any(_shape(c) in shapes for c in named)
        is_a_small_section = is_usual and not alone and bool(in_folders)
        return is_a_small_section or (node in deep and 2 * len(deep) > len(peers))

    return downloads | set(filter(is_collection, peers))


def _people(node: Node, uses: Counter[str]) -> list[Node]:
    """Return what in a folder could be a student's work under that student's name."""
    children = node.holders + ([] if node.has_own_code else node.sources)
    named = [child for child in children if _kind(child.stem) >= _Kind.ANYONE]
    if _kind(node.stem) == _Kind.SECTION:
        return named
    own = _words(node.stem) - _vocabulary()  # ann/ann_v2.zip is still Ann's
    return [
        child
        for child in named
        if not (own & _words(child.stem) or node.stem in re.split(r"[\W_]", child.stem))
        and (uses[child.stem] < 2 or _kind(child.stem) == _Kind.STUDENT)
    ]


def _holds_a_download(node: Node, is_likely: bool) -> bool:
    """Return whether a folder holds a site's names. One like Canvas's could be there by chance."""
    names = [child.name for child in node.children if not is_clutter(child.name)]
    if any(map(read_label, names)):
        return True
    labels = canvas_labels(names)
    users = {label.student.id for name, label in labels.items() if WORK.search(name)}
    is_likely &= any(label.number >= 100 for label in labels.values())
    return 2 * len(labels) >= len(names) and len(users) >= (1 if is_likely else 2)


def _shape(node: Node) -> str:
    return re.sub(r"\d+", "0", node.stem) if re.search(r"\D\d|\d{4}", node.stem) else node.path


@lru_cache(maxsize=10_000)
def _kind(name: str) -> _Kind:
    words = _words(name)
    if words & {"student", "user", "participant"} and not words & _vocabulary() - {"student"}:
        return _Kind.STUDENT if name.lower() != "student" else _Kind.WORK
    if not words:
        is_a_version = re.fullmatch(r"(?i)v[\d.]+|20\d\d([\W_]?\d\d?){2}", name)
        return _Kind.WORK if is_a_version else _Kind.ANYONE
    if words & set(_SECTIONS.split()) and {w for w in words if not w.isdigit()} <= _vocabulary():
        return _Kind.SECTION
    return _Kind.WORK if words <= _vocabulary() else _Kind.ANYONE


def _words(name: str) -> set[str]:
    """Return the words in a name. A long number is a word too, unless it is a year or a date."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    words = re.findall(r"[^\W\d_]{2,}|\d{4,}", spaced.lower())
    return {word for word in words if not re.fullmatch(r"20\d\d([01]\d[0-3]\d)?", word)}


@cache
def _vocabulary() -> set[str]:
    """Return the words that are no one's name."""
    names = [*program_names(), *labs(), *(name.replace("-", "") for name in labs())]
    of_labs = {word for name in names for word in _words(name) | _words(name.lower())}
    return {*_SECTIONS.split(), *_WORKS.split(), *of_labs}
