"""A download as a tree of folders and files, in which a zip can be looked at as a folder."""

import io
import re
import zipfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial

from labkit.lab import labs
from labkit.running.files import ARCHIVE, MARKER, ZIP_ERRORS, Entry, is_clutter, zip_entries
from labkit.text import decode

WORK = re.compile(rf"(?i)\.(py|py\.txt|ipynb)$|{ARCHIVE.pattern}")


@cache
def program_names() -> set[str]:
    """Return the names of files that are part of one student's work, and never named for them."""
    return {"__main__.py", *(name for lab in labs().values() for name in (lab.starter, *lab.given))}


@dataclass(eq=False)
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
        return WORK.sub("", self.name)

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
            WORK.search(entry.name) and not any(map(is_clutter, entry.name.split("/")))
            for entry in self.entries
        )

    @cached_property
    def holders(self) -> list["Node"]:
        """The folders and archives in this folder that have work in them."""
        return [
            c for c in self.children if c.holds_work and (c.is_folder or ARCHIVE.search(c.name))
        ]

    @cached_property
    def sources(self) -> list["Node"]:
        """The Python files and notebooks directly in this folder."""
        holders = set(self.holders)
        return [child for child in self.children if child.holds_work and child not in holders]

    @cached_property
    def has_own_code(self) -> bool:
        """Whether the sources make one program, and are not each a student's."""
        if any(source.name in program_names() for source in self.sources):
            return True
        texts = (source.text() for source in self.sources)
        lines = (line for text in texts for line in text.split("\n") if "import " in line)
        imported = set(re.findall(r"\w+", "\n".join(lines)))
        return any(child.stem in imported for child in self.children if child.holds_work)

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
        return "" if self.is_folder else decode(small_file(self.entries[0]))

    def as_folder(self) -> "Node":
        """Return a zip as a folder, and anything else as it is."""
        if self.is_folder or not self.name.lower().endswith(".zip"):
            return self
        whole = self.entries[0]
        with suppress(*ZIP_ERRORS):
            if not whole.is_link and whole.size < 1 << 30:
                members = enumerate(_members(whole))
                entries = [replace(e, read=partial(_read_member, whole, n)) for n, e in members]
                return Node(self.path, entries, True)
        return self


def small_file(entry: Entry) -> bytes:
    """Return what a file holds, or nothing if it is large or cannot be read."""
    with suppress(*ZIP_ERRORS):
        if not entry.is_link and entry.size < 1 << 20:
            return entry.read()
    return b""


@lru_cache(maxsize=2)  # so that a class's zips are not all in memory at once
def _members(whole: Entry) -> list[Entry]:
    return zip_entries(zipfile.ZipFile(io.BytesIO(whole.read())))


def _read_member(whole: Entry, number: int) -> bytes:
    return _members(whole)[number].read()
