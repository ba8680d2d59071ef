"""Finding the program in whatever a student handed in: a file, a folder or a zip."""

import posixpath
import re
from dataclasses import dataclass, field
from pathlib import Path

from labkit.errors import KitError
from labkit.lab import Lab, find_lab, has_instructor, instructor
from labkit.paths import kit_file
from labkit.running.files import Entry, Files, Refused, folder_entries, is_clutter, read_entries
from labkit.running.sources import as_utf8, imported_files
from labkit.text import decode

# By file name: what kind of file it is, then what decides within that kind. Lower is better.
# The first figure is 0 for a file that is an attempt at the lab.
Ranks = dict[str, tuple[tuple[int, ...], tuple[int, ...]]]


@dataclass
class Submission:
    """A student's files, named from the folder that the program starts in."""

    files: Files
    entry: str  # the file that is run
    folder: str = ""  # where that folder lies inside what was handed in
    flags: list[str] = field(default_factory=list)  # what an instructor should know

    def line(self, name: str, number: int) -> str:
        """Return a line of one of the files, or "" if there is no such line."""
        lines = decode(self.files.get(name, b"")).split("\n")
        return lines[number - 1].strip()[:200] if 0 < number <= len(lines) else ""


def load_submission(lab: str, path: Path) -> Submission:
    """Return the submission at a path. Raises Refused if it is bad, KitError if it is absent."""
    path = path.resolve()
    kind, entry = find_lab(lab), None
    if path.is_dir():
        files = read_entries(folder_entries(path))
        if "__main__.py" in files and not kind.given:
            files = {f"{path.name}/{name}": data for name, data in files.items()}
    elif not path.is_file():
        raise KitError(f"{path}: there is no such file or folder")
    elif path.suffix.lower() == ".zip" or path.stat().st_size > 1 << 20:
        files = read_entries([Entry(path.name, path.stat().st_size, False, path.read_bytes)])
    else:
        entry = path.name
        files = imported_files(entry, lambda name: _read_beside(kind, path, name))
    return submission_in(lab, files, entry)


def submission_in(lab: str, files: Files, entry: str | None = None) -> Submission:
    """Return the submission that these files make. Raises Refused if they hold no program."""
    kind = find_lab(lab)
    flags = [
        f"{name} is not a zip that can be opened" for name in files if name.lower().endswith(".zip")
    ]
    if entry is None:
        ranks = kind.rank(files)
        if not ranks:
            raise Refused(flags[0] if flags else "it holds no Python file of the student's own")
        entry = min(sorted(ranks, reverse=True), key=ranks.__getitem__)
        others = [n for n in ranks if ranks[n][0] == ranks[entry][0] and files[n] != files[entry]]
        if others:
            flags.append(f"{entry} was used, but {', '.join(others[:3])} could also be meant")
    for given in (name for name in kind.given if name.removesuffix(".py") in kind.driver):
        ours = decode(kit_file(given).read_bytes()).split()
        copies = (data for name, data in files.items() if posixpath.basename(name) == given)
        if any(decode(data).split() != ours for data in copies):
            flags.append(f"the submitted {given} differs from the lab's, which was used instead")
    return _rooted(lab, files, entry, flags)


def _read_beside(lab: Lab, path: Path, name: str) -> bytes | None:
    """Return a lone file, or a module beside it that is the student's own."""
    if name == path.name:
        return path.read_bytes()
    top = name.split("/")[0]
    is_our_answer = has_instructor(lab.name) and path.parent / top == instructor(lab.name).model
    beside = path.parent / name
    if is_clutter(top) or top in lab.given or is_our_answer or not beside.is_file():
        return None
    return beside.read_bytes()


def holds_a_program(lab: str, files: Files) -> bool:
    """Return whether the files hold an attempt at the lab, working or not."""
    return any(not kind[0] for kind, _ in find_lab(lab).rank(files).values())


def _rooted(lab: str, files: Files, entry: str, flags: list[str]) -> Submission:
    """Return the submission that starts in the entry's folder, or above it for a package."""
    home = posixpath.dirname(entry)
    package = ""
    if posixpath.basename(entry) == "__main__.py":
        # Zipping or renaming may have cost the package its name. The lab suggests its own.
        name = posixpath.basename(home)
        used = re.compile(rf"(from|import)\s+{re.escape(name)}\b")
        is_used = name.isidentifier() and any(used.search(decode(data)) for data in files.values())
        package = f"{name if is_used else lab}/"
    prefix = f"{home}/" if home else ""
    rooted = {
        package + name.removeprefix(prefix): as_utf8(data)
        if name.endswith(".py") or name == entry
        else data
        for name, data in files.items()
        if name.startswith(prefix)
    }
    return Submission(rooted, package + entry.removeprefix(prefix), home, flags)
