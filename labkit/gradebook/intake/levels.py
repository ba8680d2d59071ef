"""Which folders of a download hold a class or a section, and which one student's work.

What lies side by side at the top is taken for students, unless its shape shows otherwise. Shape
cannot tell a/b/solver.py with a student a from the same with a section a. A roster can.
"""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache

from labkit.gradebook.intake.classroom import clone_labels
from labkit.gradebook.intake.gradescope import METADATA
from labkit.gradebook.intake.sites import canvas_labels, read_labels
from labkit.gradebook.intake.tree import WORK, Node, program_names
from labkit.lab import labs
from labkit.running.files import is_clutter

IsKnown = Callable[[str], bool]
"""Tells whether the name of a folder or file is a student's."""

_DEEPEST = 6
_MOST_PROJECTS = 3  # that one student hands in side by side
_VERSION = re.compile(r"(?i)v[\d.]+|20\d\d([\W_]?\d\d?){2}")


def nobody(name: str) -> bool:
    """Know no student, as when there is no roster."""
    return False


def is_one_students_work(node: Node, is_known: IsKnown = nobody) -> bool:
    """Return whether a folder has a program at its top, and no students below."""
    if any(is_known(child.stem) for child in node.children):
        return False
    if node.sources and is_known(node.stem):
        return True
    has_program = any(child.name in program_names() for child in node.children)
    return has_program and len(_people(node)) < 2 and not _holds_a_download(node, False)


def collections(
    nodes: list[Node],
    may_wrap: bool = True,
    depth: int = 0,
    is_known: IsKnown = nobody,
    around: str = "",
) -> set[Node]:
    """Return those of the folders that lie side by side that hold students.

    `around` is the name of the folder that they are in.
    """
    peers = [node for node in nodes if node.holds_work]
    is_alone = may_wrap and len(peers) == 1
    has_download = any(_holds_a_download(node, False) for node in nodes)
    found = {node for node in nodes if _holds_a_download(node, is_alone or has_download)}
    if depth > _DEEPEST:
        return found
    peers = [node for node in peers if node not in found]
    unknown = [node for node in peers if not is_known(node.stem)]
    found |= {node for node in unknown if _holds_the_known(node, is_known, depth)}
    if len(unknown) < len(peers):  # so this is the level of the students
        return found
    if is_alone:
        return found | {node for node in peers if _wraps_a_class(node, around, depth)}
    return found | _sections(peers, depth)


def _holds_the_known(node: Node, is_known: IsKnown, depth: int) -> bool:
    """Return whether at least half of the work in a folder is under students' names."""
    inside = node.holders + ([] if node.has_own_code else node.sources)
    known = [
        child
        for child in inside
        if is_known(child.stem)
        or (depth < _DEEPEST and _holds_the_known(child, is_known, depth + 1))
    ]
    least = 2 if node.has_own_code else 1
    return len(known) >= least and 2 * len(known) >= len(inside)


def _wraps_a_class(node: Node, around: str, depth: int) -> bool:
    """Return whether the only folder at its level is wrapped around the students."""
    if node.has_own_code:  # which may be the starter, lying beside the students' folders
        return len(_people(node)) > 1
    is_the_downloads_own = node.stem == around and bool(_people(node))
    return (
        is_the_downloads_own
        or len(_people(node)) > 1
        or bool(collections(node.holders, True, depth + 1))
    )


def _sections(peers: list[Node], depth: int) -> set[Node]:
    """Return those of several folders that hold students."""
    shared = _shared_names(peers)
    people = {node: _others(node, shared) for node in peers}
    crowded = [node for node in peers if len(people[node]) > 1 and not node.has_own_code]
    deep = [node for node in peers if _sections_inside(node, depth)]
    # A folder with versions of one thing is a student's, and its neighbors are likely so too.
    has_versions = any(len(_people(node)) < len(node.holders + node.sources) for node in peers)
    could_all_be = all(people.values()) and not has_versions
    are_sections = (could_all_be and 2 * len(crowded) >= len(peers)) or 2 * len(crowded) > len(
        peers
    ) > 1
    patterns = {_pattern(node.stem) for node in peers} - {""}

    def is_section(node: Node) -> bool:
        named = people[node]
        if sum(child in node.holders for child in named) > _MOST_PROJECTS:
            return True
        if node.has_own_code:
            return False
        is_like_the_peers = sum(_pattern(child.stem) in patterns for child in named) > 1
        is_deep = node in deep and 2 * len(deep) > len(peers)
        return is_like_the_peers or is_deep or (are_sections and bool(named))

    return set(filter(is_section, peers))


def _shared_names(peers: list[Node]) -> set[str]:
    """Return what most of some folders have under one name, as a part of the lab and no person.

    Not so s1 beside s2 in one and beside s3 in another: those are numbered people.
    """
    uses = Counter(name for node in peers for name in {child.stem for child in node.children})
    shared = {name for name, count in uses.items() if count > 1 and 2 * count > len(peers)}
    series = Counter(
        pattern
        for node in peers
        for pattern in {_pattern(child.stem) for child in node.children if uses[child.stem] == 1}
    )
    return {name for name in shared if not (_pattern(name) and series[_pattern(name)] > 1)}


def _sections_inside(node: Node, depth: int) -> bool:
    return len(node.holders) > 1 and bool(collections(node.holders, False, depth + 1))


def _people(node: Node) -> list[Node]:
    """Return what in a folder could be a student's work under that student's name."""
    inside = node.holders + ([] if node.has_own_code else node.sources)
    stems = {child.stem for child in inside}

    def is_a_variant(stem: str) -> bool:  # solver_old, beside solver
        starts = (stem[: gap.start()] for gap in re.finditer(r"[\W_]", stem))
        return any(start in stems for start in starts)

    return [
        child
        for child in inside
        if not (_VERSION.fullmatch(child.stem) or is_a_variant(child.stem))
        and not any(name in _letters(child.stem) for name in _names_of_labs())
    ]


def _others(node: Node, shared: set[str]) -> list[Node]:
    """Return the people in a folder, less what is named for the folder: ann/ann_v2 is Ann's."""
    own = set(re.findall(r"[^\W_]{2,}", node.stem.casefold()))
    return [
        child
        for child in _people(node)
        if child.stem not in shared and not own & set(re.split(r"[\W_]", child.stem.casefold()))
    ]


def _pattern(name: str) -> str:
    """Return what numbered names have in common, such as s0 for s1 and s12, or ""."""
    return re.sub(r"\d+", "0", name) if re.search(r"\D\d|\d{4}", name) else ""


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


@cache
def _names_of_labs() -> set[str]:
    return set(map(_letters, labs()))


def _holds_a_download(node: Node, is_likely: bool) -> bool:
    """Return whether a folder holds a site's names. One like Canvas's could be there by chance."""
    names = [child.name for child in node.children if not is_clutter(child.name)]
    if METADATA in names or read_labels(names) or len(clone_labels(node)) > (not is_likely):
        return True
    labels = canvas_labels(names)
    users = {label.student.id for name, label in labels.items() if WORK.search(name)}
    is_likely &= any(label.number >= 100 for label in labels.values())
    return 2 * len(labels) >= len(names) and len(users) >= (1 if is_likely else 2)
