"""Which folders of a download hold a class or a section, and which one student's work.

Shape alone cannot tell a/b/solver.py with a student a from the same with a section a. A roster can.
Without one, a folder's name, what it holds and what its neighbors hold all have a say.
"""

import re
from collections import Counter
from collections.abc import Callable

from labkit.gradebook.intake.classroom import clone_labels
from labkit.gradebook.intake.folder_names import (
    Kind,
    could_be_a_person,
    kind_of,
    own_words,
    series,
    words,
)
from labkit.gradebook.intake.gradescope import METADATA
from labkit.gradebook.intake.sites import canvas_labels, read_labels
from labkit.gradebook.intake.tree import WORK, Node, program_names
from labkit.running.files import is_clutter

IsKnown = Callable[[str], bool]
"""Tells whether the name of a folder or file is a student's."""

_DEEPEST = 6
_MOST_PROJECTS = 3  # that one student hands in side by side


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
    has_people = any(kind_of(child.stem) != Kind.WORK for child in node.holders)
    return has_program and not has_people and not _holds_a_download(node, False)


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
    found = {node for node in nodes if _holds_a_download(node, False)}
    if depth > _DEEPEST:
        return found
    peers = [node for node in nodes if node.holds_work and node not in found]
    is_alone = may_wrap and len(peers) == 1
    expects_a_download = is_alone or bool(found)
    unknown = [node for node in peers if not is_known(node.stem)]
    for node in unknown:
        is_likely = expects_a_download or not could_be_a_person(node.stem)
        if _holds_a_download(node, is_likely) or _holds_the_known(node, is_known, depth):
            found.add(node)
    if len(unknown) < len(peers):  # so this is the level of the students
        return found
    return found | set(filter(_Level(peers, is_alone, depth, around).holds_students, peers))


class _Level:
    """Folders and files that lie side by side, none of them under a known student's name."""

    def __init__(self, peers: list[Node], is_alone: bool, depth: int, around: str) -> None:
        self._peers, self._is_alone, self._around = peers, is_alone, around
        self._uses = Counter(name for node in peers for name in _names_in(node))
        self._people = {node: self._people_in(node) for node in peers}
        self._inner = {node: collections(node.holders, is_alone, depth + 1) for node in peers}
        self._crowded = {
            node for node in peers if len(self._people[node]) > 1 and not node.has_own_code
        }
        self._sections = set(filter(self._is_named_as_a_section, peers))

    def holds_students(self, node: Node) -> bool:
        """Return whether one of the folders is a section, or is wrapped around the class."""
        people = self._people[node]
        if node.has_own_code:  # which may be the starter, lying beside the students' folders
            is_likely = self._is_alone or node in self._sections
            return len(people) > (1 if is_likely else _MOST_PROJECTS)
        if self._is_alone and node.stem == self._around and people:  # as unpacking a zip leaves it
            return True
        if node in self._sections or (self._is_alone and kind_of(node.stem) == Kind.WORK):
            return self._is_more_than_one_program(node)
        has_students = any(kind_of(child.stem) == Kind.STUDENT for child in people)
        if has_students and kind_of(node.stem) != Kind.STUDENT:
            return len(people) > 1 or self._uses[people[0].stem] == 1
        return self._is_shaped_as_a_section(node)

    def _is_named_as_a_section(self, node: Node) -> bool:
        if kind_of(node.stem) != Kind.SECTION_OR_STUDENT:
            return kind_of(node.stem) == Kind.SECTION
        alike = [
            peer
            for peer in self._peers
            if kind_of(peer.stem) in (Kind.SECTION, Kind.SECTION_OR_STUDENT)
            or peer in self._crowded
        ]
        return len(self._people[node]) > 1 or (len(alike) > 1 and self._is_most(len(alike)))

    def _is_more_than_one_program(self, node: Node) -> bool:
        """Return whether a folder that is not named as a student's has anyone's work inside."""
        if self._people_in_folders(node) or len(node.holders) > 1 or self._inner[node]:
            return True
        files = self._people[node]
        if len(files) == 1:  # which may as well be named for the puzzle
            return self._is_alone or len(self._sections | self._crowded) > 1
        return bool(files)

    def _is_shaped_as_a_section(self, node: Node) -> bool:
        people, in_folders = self._people[node], self._people_in_folders(node)
        if len(people) > 1:
            numbered = {series(peer.stem) for peer in self._peers if could_be_a_person(peer.stem)}
            is_like_the_peers = any(series(child.stem) in numbered - {""} for child in people)
            return self._are_sections() or len(in_folders) > _MOST_PROJECTS or is_like_the_peers
        if in_folders and self._are_sections() and not self._is_alone:
            return True  # a section of one
        deep = [peer for peer in self._peers if self._has_sections_inside(peer)]
        return node in deep and self._is_most(len(deep))

    def _are_sections(self) -> bool:
        """Return whether it is usual at this level for a folder to hold several people."""
        if len(self._peers) == 1 and not self._is_alone:
            return False
        if 2 * len(self._crowded) < len(self._peers):
            return False
        return len(self._crowded) > 1 or all(self._people.values())

    def _has_sections_inside(self, node: Node) -> bool:
        return sum(len(inner.holders + inner.sources) for inner in self._inner[node]) > 1

    def _is_most(self, count: int) -> bool:
        return 2 * count > len(self._peers)

    def _people_in_folders(self, node: Node) -> list[Node]:
        return [child for child in self._people[node] if child in node.holders]

    def _people_in(self, node: Node) -> list[Node]:
        """Return what in a folder could be a student's work under that student's name."""
        inside = node.holders + ([] if node.has_own_code else node.sources)
        named = [child for child in inside if could_be_a_person(child.stem)]
        if kind_of(node.stem) == Kind.SECTION:
            return named
        return [
            child
            for child in named
            if not _is_named_after(child, node)
            and not self._is_a_part_of_the_lab(child.stem)
            and not any(_is_a_variant(child.stem, other.stem) for other in named)
        ]

    def _is_a_part_of_the_lab(self, name: str) -> bool:
        """Return whether several folders have this name in them, and not as namesakes.

        Those are s1 beside s2 in one folder, and beside s3 in another.
        """
        if self._uses[name] < 2 or kind_of(name) == Kind.STUDENT:
            return False
        once = [other for other, uses in self._uses.items() if uses == 1]
        return not series(name) or sum(series(other) == series(name) for other in once) < 2


def _names_in(node: Node) -> set[str]:
    return {child.stem for child in node.children}


def _is_a_variant(name: str, other: str) -> bool:
    """Return whether a name only adds common words to another, as takuzu_old does to takuzu."""
    return name.startswith(other) and kind_of(name.removeprefix(other)) == Kind.WORK


def _is_named_after(child: Node, folder: Node) -> bool:
    """Return whether something has its folder's name in its own: ann/ann_v2.zip is Ann's."""
    shares_a_word = bool(own_words(folder.stem) & words(child.stem))
    return shares_a_word or folder.stem in re.split(r"[\W_]", child.stem)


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


def _holds_a_download(node: Node, is_likely: bool) -> bool:
    """Return whether a folder holds a site's names. One like Canvas's could be there by chance."""
    names = [child.name for child in node.children if not is_clutter(child.name)]
    if METADATA in names or read_labels(names) or len(clone_labels(node)) > (not is_likely):
        return True
    labels = canvas_labels(names)
    users = {label.student.id for name, label in labels.items() if WORK.search(name)}
    is_likely &= any(label.number >= 100 for label in labels.values())
    return 2 * len(labels) >= len(names) and len(users) >= (1 if is_likely else 2)
