"""A download as a tree, and which of its folders hold a class and which one student's work.

Shape alone cannot tell a/b/solver.py with a student a from the same with a section a. So the
folder's name, what it holds and what its neighbors hold all have a say.
"""

import io
import re
import tempfile
import zipfile
from collections import Counter, defaultdict
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property

from labkit.gradebook.sites import canvas_labels, read_label
from labkit.lab import labs
from labkit.running.files import ARCHIVE, MARKER, ZIP_ERRORS, Entry, is_clutter, zip_entries
from labkit.text import decode

_WORK = re.compile(rf"(?i)\.(py|py\.txt|ipynb)$|{ARCHIVE.pattern}")
_SECTIONS = """all class classes cohort course download downloads fall late period recitation sec
    sect section sections spring students submissions summer term tut tutorial week winter
    monday tuesday wednesday thursday friday morning afternoon evening"""
_WORKS = """assignment attempt backup backtracking code copy draft exercise files final first fixed
    folder handout homework hw lab master my new of old original part project python resubmission
    second solution source src starter submission submit task try ver version work working"""
_SECTION_WORDS, _WORK_WORDS = set(_SECTIONS.split()), set(_WORKS.split())


@dataclass
class Node:
    """A file or a folder."""

    path: str  # from the top of the download, with the download's own name first
    entries: list[Entry]  # a folder's files, named from inside it, or the file itself
    is_folder: bool

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def stem(self) -> str:
        return self.name if self.is_folder else _WORK.sub("", self.name)

    @cached_property
    def children(self) -> list["Node"]:
        """What lies directly in a folder. A folder's marker is left out."""
        found: dict[tuple[str, bool], list[Entry]] = defaultdict(list)
        for entry in self.entries if self.is_folder else []:
            top, slash, rest = entry.name.lstrip("/").partition("/")
            if slash or top != MARKER:
                found[top, bool(slash)].append(replace(entry, name=rest if slash else top))
        return [Node(f"{self.path}/{top}", own, deep) for (top, deep), own in found.items()]

    @cached_property
    def holds_work(self) -> bool:
        """Whether this is, or has in it, a file that could be a submission."""
        return not is_clutter(self.name) and any(
            _WORK.search(entry.name) and not any(map(is_clutter, entry.name.split("/")))
            for entry in self.entries
        )

    @property
    def could_be_a_student(self) -> bool:
        is_work = self.is_folder or self.holds_work or self.entries[0].is_link
        return is_work and self.name not in ("..", *program_names())

    def file_paths(self) -> list[str]:
        """Return the paths of all files here."""
        if not self.is_folder:
            return [self.path]
        names = (entry.name.lstrip("/") for entry in self.entries)
        return [f"{self.path}/{name}" for name in names if name.rpartition("/")[2] != MARKER]

    def text(self) -> str:
        """Return what a small file holds, and "" for anything else."""
        with suppress(*ZIP_ERRORS):
            if not (self.is_folder or self.entries[0].is_link or self.entries[0].size >> 20):
                return decode(self.entries[0].read())
        return ""

    def as_folder(self, stack: ExitStack | None = None) -> "Node":
        """Return a zip as a folder, and anything else as it is.

        Without a stack to keep it open, the folder's files can be listed but not read.
        """
        entry = self.entries[0]
        if self.is_folder or entry.is_link or entry.size >> 30 or self.name[-4:].lower() != ".zip":
            return self
        with suppress(*ZIP_ERRORS):
            file = stack.enter_context(tempfile.TemporaryFile()) if stack else io.BytesIO()  # noqa: SIM115
            file.write(entry.read())
            entries = zip_entries(zipfile.ZipFile(file))
            return Node(
                self.path, entries if stack else [replace(e, read=bytes) for e in entries], True
            )
        return self


@cache
def program_names() -> set[str]:
    """Return the names of files that are part of one student's work, and never named for them."""
    return {"__main__.py", *(name for lab in labs().values() for name in (lab.starter, *lab.given))}


def is_one_students_work(node: Node) -> bool:
    """Return whether a folder has a program at its top, and no students below."""
    has_program = any(child.name in program_names() for child in node.children)
    return has_program and not any(map(_is_a_person, _holders(node))) and not _is_from_a_site(node)


def collections(nodes: list[Node], depth: int = 0) -> list[bool]:
    """Return, for each of the folders that lie side by side, whether it holds several students."""
    if depth > 6:
        return [False] * len(nodes)
    peers = [node for node in nodes if node.holds_work or _is_from_a_site(node)]
    alone = len(peers) == 1
    # What several students have under one name is a part of the lab, not a person.
    uses = Counter(name for node in peers for name in {child.stem for child in node.children})
    stems = {re.sub(r"\d+", "0", node.stem) for node in peers if _is_a_person(node)}

    def people(node: Node) -> list[Node]:
        found = list(filter(_is_a_person, _holders(node) + _whole_programs(node)))
        return [child for child in found if uses[child.stem] < 2 or _is_a_section(node)]

    crowded = [node for node in peers if len(people(node)) > 1 and not _has_own_code(node)]
    is_usual = 2 * len(crowded) >= len(peers) and (len(crowded) > 1 or alone)

    def is_collection(node: Node) -> bool:
        if _is_from_a_site(node, alone or not _is_a_person(node)):
            return True
        holders, named = _holders(node), people(node)
        if _is_a_section(node):
            is_several = len(holders) > 1 and not is_one_students_work(node)
            return bool(named) or is_several or any(collections(holders, depth + 1))
        if _has_own_code(node):
            return len(named) > 3
        if alone and not _is_a_person(node) and (named or len(holders) > 1):
            return True
        is_like_a_peer = any(re.sub(r"\d+", "0", child.stem) in stems for child in named)
        if len(named) > 1 and (is_usual or is_like_a_peer or len(named) > 3):
            return True
        is_a_small_section = is_usual and not alone and any(child.is_folder for child in named)
        return is_a_small_section or len(holders) > 5 or any(collections(holders, depth + 1))

    return [is_collection(node) for node in nodes]


def _is_from_a_site(node: Node, is_likely: bool = False) -> bool:
    """Return whether a folder holds a site's names. Canvas's could be there by chance."""
    names = [child.name for child in node.children if not is_clutter(child.name)]
    if any(map(read_label, names)):
        return True
    labels = canvas_labels(names)
    users = {label.student.id for name, label in labels.items() if _WORK.search(name)}
    return 2 * len(labels) >= len(names) and len(users) > (not is_likely)


def _holders(node: Node) -> list[Node]:
    """Return the folders and archives in a folder that have work in them."""
    return [c for c in node.children if c.holds_work and (c.is_folder or ARCHIVE.search(c.name))]


def _sources(node: Node) -> list[Node]:
    return [
        c for c in node.children if c.holds_work and not (c.is_folder or ARCHIVE.search(c.name))
    ]


def _has_own_code(node: Node) -> bool:
    """Return whether the Python files directly in a folder make one program."""
    sources = _sources(node)
    if any(source.name in program_names() for source in sources):
        return True
    lines = (line for source in sources for line in source.text().split("\n") if "import " in line)
    imported = set(re.findall(r"\w+", "\n".join(lines)))
    return any(child.stem in imported for child in node.children if child.holds_work)


def _whole_programs(node: Node) -> list[Node]:
    return [] if _has_own_code(node) else _sources(node)


def _words(name: str) -> set[str]:
    """Return the words in a name. A long number is a word too, unless it is a year."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    return set(re.findall(r"[^\W\d_]{2,}|(?<!\d)(?!20\d\d(?!\d))\d{4,}", spaced.lower()))


@cache
def _lab_words() -> set[str]:
    names = [*program_names(), *labs(), *(name.replace("-", "") for name in labs())]
    return {word for name in names for word in _words(name) | _words(name.lower())}


def _is_a_section(node: Node) -> bool:
    words = _words(node.stem)
    return bool(words & _SECTION_WORDS) and words <= _SECTION_WORDS | _WORK_WORDS | _lab_words()


def _is_a_person(node: Node) -> bool:
    """Return whether a name could be someone's, which lab3, v2 and "section B" could not."""
    words = _words(node.stem)
    if not words:
        return not re.fullmatch(r"(?i)v[\d.]+", node.stem)
    return not words <= _SECTION_WORDS | _WORK_WORDS | _lab_words()
