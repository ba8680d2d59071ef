"""Sorting the files of course sites' downloads, or of plain folders, by student."""

import zipfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from labkit.errors import KitError
from labkit.gradebook.intake.attempts import HandIn, Piece, hand_ins
from labkit.gradebook.intake.classroom import clone_labels
from labkit.gradebook.intake.gradescope import METADATA, gradescope_labels
from labkit.gradebook.intake.levels import IsKnown, collections, is_one_students_work, nobody
from labkit.gradebook.intake.sites import (
    Label,
    blackboard_students,
    canvas_labels,
    read_label,
    read_labels,
)
from labkit.gradebook.intake.tree import Node, small_file
from labkit.gradebook.student import BLACKBOARD, Student
from labkit.running.files import (
    MAX_NESTING,
    ZIP_ERRORS,
    Entry,
    folder_entries,
    is_clutter,
    zip_entries,
)
from labkit.running.names import name_on_disk
from labkit.text import counted

_DEEPEST = 30  # folders within folders that are searched for students


@dataclass
class Download:
    """Every file of some downloads, as a student's, unmatched or ignored."""

    students: dict[str, list[HandIn]] = field(default_factory=dict)  # by id, the latest first
    owned: dict[str, list[str]] = field(default_factory=dict)  # the paths of their files, by id
    unmatched: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    sections: list[str] = field(default_factory=list)  # folders that were taken to hold students

    def summary(self) -> str:
        """Return which sites were recognized, with how many students."""
        sites = Counter(own[0].student.site for own in self.students.values())
        parts = [
            f"{site or 'plain folders and files'}, {counted(number, 'student')}"
            for site, number in sites.most_common()
        ]
        owned = counted(sum(map(len, self.owned.values())), "file")
        summary = (
            f"Recognized {'; '.join(parts)}: {owned} of theirs, "
            f"{len(self.unmatched)} unmatched, {len(self.ignored)} ignored."
        )
        if self.sections:
            summary += f" Taken as sections, and not as students: {', '.join(self.sections)}."
        return summary

    def account(self) -> str:
        """Return the summary, and then every file under whose it is."""
        groups = {"Unmatched": self.unmatched, "Ignored": self.ignored}
        for key, own in self.students.items():
            groups[f"{own[0].student.name} ({key})"] = self.owned[key]
        lists = ("\n    ".join([title, *paths]) for title, paths in groups.items() if paths)
        return "\n\n".join([self.summary(), *lists]) + "\n"


def open_downloads(
    paths: Sequence[Path], output: Path, stack: ExitStack, is_known: IsKnown = nobody
) -> Download:
    """Sort zips and folders. Their files can be read until the stack closes. Raises KitError."""
    distinct = {path.resolve(): path for path in paths}
    names = [name_on_disk(path.name) for path in distinct]
    tops = []
    for (real, path), name in zip(distinct.items(), names, strict=True):
        if real == output.resolve():
            raise KitError("the grades need a folder of their own, apart from the submissions")
        if not real.exists():
            raise KitError(f"{path}: there is no such file or folder")
        shown = name if names.count(name) == 1 else f"{name_on_disk(real.parent.name)}/{name}"
        if real.is_dir():
            tops.append(Node(shown, folder_entries(real, skip=output.resolve()), True))
        elif len(distinct) > 1 and real.suffix == ".py":
            entry = Entry(name, real.stat().st_size, False, real.read_bytes)
            tops.append(Node(shown, [entry], False))
        else:
            try:
                entries = zip_entries(stack.enter_context(zipfile.ZipFile(real)))
            except ZIP_ERRORS:
                raise KitError(f"{path} is neither a folder nor a zip that can be read") from None
            tops.append(Node(shown, entries, True))
    download = sort_files(tops, is_known)
    if not download.students:
        raise KitError(f"{' '.join(map(str, paths))} holds no student's folder, zip or Python file")
    return download


def sort_files(tops: list[Node], is_known: IsKnown = nobody) -> Download:
    """Sort the files under these nodes. Raises KitError if they are just one student's.

    `is_known` tells whether a name is a student's, which the shape of plain folders may not.
    """
    sorter = _Sorter(is_known)
    for top in tops:
        label = read_label(top.name) if top.is_folder else None
        if label:
            sorter.labeled.append((label, top))
        elif top.is_folder and not is_one_students_work(top, is_known):
            sorter.walk(top, 0)
        elif len(tops) > 1:
            sorter.plain.append(top)
        else:
            raise KitError("this is one student's work: name the folder that their folder is in")
    return sorter.download()


class _Sorter:
    """Identifies each entry on its own, and groups the entries afterwards."""

    def __init__(self, is_known: IsKnown) -> None:
        self._is_known = is_known
        self.labeled: list[tuple[Label, Node]] = []
        self.plain: list[Node] = []
        self._result = Download()

    def walk(self, folder: Node, nesting: int) -> None:
        """Sort a folder that holds a class, or a part of one."""
        labels = _labels(folder)
        labeled = [(labels[node.name], node) for node in folder.children if node.name in labels]
        self.labeled += labeled
        unlabeled = [node for node in folder.children if node.name not in labels]
        others = self._ignore_clutter(unlabeled)
        loose = self._walk_collections(others, folder, nesting)
        students = {label.student.id for label, _ in labeled}
        self._sort_loose(loose, len(students))

    def _ignore_clutter(self, nodes: list[Node]) -> list[Node]:
        """Note the clutter among some nodes as ignored, and return the rest."""
        rest = []
        for node in nodes:
            if is_clutter(node.name) or node.name == METADATA:
                self._result.ignored += _paths_to_list(node)
            else:
                rest.append(node)
        return rest

    def _walk_collections(self, nodes: list[Node], folder: Node, nesting: int) -> list[Node]:
        """Sort those of a folder's nodes that hold several students, and return the rest."""
        listed = [node.as_folder() if nesting < MAX_NESTING else node for node in nodes]
        classes = collections(listed, is_known=self._is_known, around=folder.stem)
        rest = []
        for node, opened in zip(nodes, listed, strict=True):
            is_too_deep = node.path.count("/") >= _DEEPEST
            if opened not in classes or node.name == ".." or is_too_deep:
                rest.append(node)
                continue
            plain_before = len(self.plain)
            self.walk(opened, nesting if node.is_folder else nesting + 1)
            has_neighbors = sum(other.holds_work for other in nodes) > 1
            if has_neighbors and len(self.plain) > plain_before:
                self._result.sections.append(node.name)
        return rest

    def _sort_loose(self, nodes: list[Node], labeled_students: int) -> None:
        """Sort the nodes that no site has labeled, in a folder where it has labeled so many."""
        # Among a site's entries, a few of another kind are strays and not students.
        are_students = sum(node.could_be_a_student for node in nodes) > labeled_students
        for node in nodes:
            if node.could_be_a_student and are_students:
                self.plain.append(node)
            elif node.name == "index.html" and labeled_students:  # Brightspace's table of contents
                self._result.ignored.append(node.path)
            else:
                self._result.unmatched += _paths_to_list(node)

    def download(self) -> Download:
        """Group all that was found by student."""
        pieces: dict[tuple[str, str], list[Piece]] = defaultdict(list)
        paths: dict[tuple[str, str], list[str]] = defaultdict(list)
        for label, node in [*self._with_usernames(), *self._plain_labels()]:
            owner = label.student.site, label.student.id
            prefix = f"{label.file}/" if label.file else ""
            if node.is_folder:
                entries = [replace(entry, name=prefix + entry.name) for entry in node.entries]
            else:
                entries = [replace(entry, name=label.file) for entry in node.entries if label.file]
            pieces[owner].append(Piece(label, entries, node.path.rpartition("/")[0]))
            paths[owner] += node.file_paths()
        result = self._result
        for (site, key), own in pieces.items():
            unique = key if key not in result.students else f"{key} ({site or 'plain'})"
            result.students[unique], result.owned[unique] = hand_ins(own, unique), paths[site, key]
        result.unmatched.sort()
        return result

    def _with_usernames(self) -> list[tuple[Label, Node]]:
        own = [(label, node) for label, node in self.labeled if label.student.site == BLACKBOARD]
        receipts = {label.student.address: node.text() for label, node in own if not label.file}
        users = blackboard_students((label.student.address for label, _ in own), receipts)
        for label, _ in own:
            user = users[label.student.address]
            label.student.name, label.student.id = user.name, user.id
        return self.labeled

    def _plain_labels(self) -> list[tuple[Label, Node]]:
        """Name each student for their folder or file, and tell namesakes apart by their paths."""
        namesakes = defaultdict(list)
        for node in self.plain:
            namesakes[node.stem].append(node)
        labels = []
        for name, nodes in namesakes.items():
            is_one = _are_copies(nodes)
            for node, path in zip(nodes, _distinct_endings(nodes), strict=True):
                student = Student(name, name if is_one else path)
                if not is_one:
                    student.notes.append("another submission has the same name, and its own row")
                labels.append((Label(student, "" if node.is_folder else node.name), node))
        return labels


def _labels(folder: Node) -> dict[str, Label]:
    """Return whose the entries of a folder are, by name, as far as a site has labeled them."""
    labels = gradescope_labels(folder) or read_labels([node.name for node in folder.children])
    labels = labels or clone_labels(folder)
    others = [n for n in folder.children if n.name not in labels and not is_clutter(n.name)]
    canvas = canvas_labels(node.name for node in others)
    users = {label.student.id for label in canvas.values()}
    plain = [node for node in others if node.could_be_a_student and node.name not in canvas]
    if len(plain) > len(users):  # then small numbers in a name are there by chance
        canvas = {name: label for name, label in canvas.items() if label.number >= 100}
    return labels | canvas


def _paths_to_list(node: Node) -> list[str]:
    """Return the paths of a node's files, or its own if it is an empty folder."""
    return node.file_paths() or [f"{node.path}/"]


def _are_copies(nodes: list[Node]) -> bool:
    """Return whether namesakes are one submission, which each of several downloads holds."""
    downloads = {node.path.partition("/")[0] for node in nodes}
    return len(nodes) == 1 or (len(downloads) == len(nodes) and len({*map(_contents, nodes)}) == 1)


def _distinct_endings(nodes: list[Node]) -> list[str]:
    """Return the shortest ends of some paths that tell them apart."""
    paths = [node.path.split("/") for node in nodes]
    for length in range(1, max(map(len, paths)) + 1):
        endings = ["/".join(path[-length:]) for path in paths]
        if len(set(endings)) == len(paths):
            break
    return endings


def _contents(node: Node) -> object:
    """Return what two copies of one submission have in common."""
    return frozenset((e.name, e.size, hash(small_file(e))) for e in node.entries if e.size)
