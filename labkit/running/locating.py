"""Finding the program in whatever a student handed in: a file, a folder or a zip."""

import posixpath
import re
import sys
from pathlib import Path

from labkit.errors import KitError
from labkit.lab import Lab, find_lab, has_instructor, instructor
from labkit.paths import course_file, kit_file
from labkit.running.files import (
    ARCHIVE,
    Entry,
    Files,
    Refused,
    Unreadable,
    folder_entries,
    is_clutter,
    read_entries,
)
from labkit.running.names import python_name
from labkit.running.sources import as_utf8, imported_files, is_a_notebook
from labkit.running.submission import Submission
from labkit.text import decode, fingerprint

MOST_PROGRAMS = 8  # that are tried in one submission
# The `_text_fingerprint` of the Board that each release handed out, which students may still have.
_RELEASED_GIVENS = {"5fdd0c398fe903f802f5", "9844cfc5c5826c9f2737"}
_EXPORT = (
    "Export it as a Python file, and hand that in: in Jupyter, File > Save and Export Notebook As "
    "> Executable Script; in Colab, File > Download > Download .py"
)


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
    elif ARCHIVE.search(path.name) or path.stat().st_size > 1 << 20:
        files = read_entries([Entry(path.name, path.stat().st_size, False, path.read_bytes)])
    else:
        entry = path.name
        files = imported_files(entry, lambda name: _read_beside(kind, path, name))
    return submission_in(lab, files, entry)


def submission_in(lab: str, files: Files, entry: str | None = None) -> Submission:
    """Return the likeliest program in these files. Raises Refused if they hold none."""
    (entry, submission), *others = submissions(lab, files, entry).items()
    if others:
        names = ", ".join(name for name, _ in others[:3])
        submission.flags.append(f"{entry} was used, but {names} could also be meant")
    return submission


def submissions(lab: str, files: Files, entry: str | None = None) -> dict[str, Submission]:
    """Return each different program in these files, by where it starts, the likeliest first.

    Raises Refused if they hold none.
    """
    kind = find_lab(lab)
    notebooks = [name for name, data in files.items() if is_a_notebook(data)]
    closed = _closed_archives(files)
    files = {name: data for name, data in files.items() if name not in notebooks}

    if entry is not None and entry in files and not closed:
        ranked, attempts = [entry], [entry]
    else:
        ranked, attempts = _ranked(kind, files)
    starters = [name for name in attempts if kind.is_unwritten(files[name])]
    written = [name for name in attempts if name not in starters]

    flags = closed + _changed_givens(kind, files)
    if not written:
        _require_a_file_to_run(ranked, closed, notebooks)
        return _different_programs(lab, files, ranked[:1], flags)
    if starters:
        flags.append(f"{starters[0]} is still as it was handed out, so it was passed over")
    return _different_programs(lab, files, written, flags)


def is_students_module(lab: str, name: str) -> bool:
    """Return whether an import of this file could be met by nothing but the student's own."""
    top = name.split("/")[0].removesuffix(".py")
    is_ours = name in find_lab(lab).given or top in sys.stdlib_module_names
    return not is_ours and not name.endswith("__init__.py")


def _ranked(lab: Lab, files: Files) -> tuple[list[str], list[str]]:
    """Return where a program could start, the likeliest first, and which are attempts at a lab."""
    ranks = lab.rank(files)
    last_name_first = sorted(ranks, reverse=True)  # which settles a tie
    ranked = sorted(last_name_first, key=lambda name: ranks[name])
    attempts = [name for name in ranked if not ranks[name][0][0]]
    return ranked, attempts


def _different_programs(
    lab: str, files: Files, entries: list[str], flags: list[str]
) -> dict[str, Submission]:
    """Return the program that starts at each entry, unless an earlier one has the same code."""
    found: dict[str, Submission] = {}
    seen = []
    for entry in entries[: 4 * MOST_PROGRAMS]:
        submission = _rooted(lab, files, entry, list(flags))
        code = sorted(imported_files(submission.entry, submission.files.get).values())
        if code not in seen and len(found) < MOST_PROGRAMS:
            found[entry] = submission
            seen.append(code)
    return found


def _require_a_file_to_run(ranked: list[str], closed: list[str], notebooks: list[str]) -> None:
    """Raise Refused if the work is likely to be where it cannot be run, or if there is none."""
    if closed:
        raise Unreadable(closed[0])
    if notebooks:
        raise Refused(f"{notebooks[0]} is a notebook. {_EXPORT}")
    if not ranked:
        raise Refused("it holds no Python file of the student's own")


def _closed_archives(files: Files) -> list[str]:
    """Return why each archive that is still among the files could not be opened."""
    reasons = []
    for name in filter(ARCHIVE.search, files):
        if name.lower().endswith(".zip"):
            reasons.append(f"{name} is not a zip that can be opened")
        else:
            reasons.append(f"{name} is not a zip, and the grader opens no other kind of archive")
    return reasons


def _changed_givens(lab: Lab, files: Files) -> list[str]:
    """Return a flag for each of the lab's modules that was handed in with changes."""
    flags = []
    for given in (name for name in lab.given if name.removesuffix(".py") in lab.driver):
        handed_out = {_text_fingerprint(kit_file(given).read_bytes())}
        if not course_file(f"handout/{given}"):
            handed_out |= _RELEASED_GIVENS
        copies = (data for name, data in files.items() if posixpath.basename(name) == given)
        if any(_text_fingerprint(data) not in handed_out for data in copies):
            flags.append(f"the submitted {given} differs from the lab's, which was used instead")
    return flags


def _text_fingerprint(data: bytes) -> str:
    """Return a fingerprint that is the same however an editor has saved the text."""
    return fingerprint(" ".join(decode(data).split()).encode())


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
    submission = Submission(rooted, package + entry.removeprefix(prefix), home, flags)
    _supply_imports(lab, submission, files)
    return submission


def _supply_imports(lab: str, submission: Submission, handed_in: Files) -> None:
    """Add the modules that the program imports, but that arrived renamed or in another folder."""
    files, package = submission.files, posixpath.dirname(submission.entry)
    moves_its_path = any(b"sys.path" in data for name, data in files.items() if python_name(name))

    def read(name: str) -> bytes | None:
        inner = name.removeprefix(f"{package}/")
        is_a_package = any(other.startswith(f"{inner[:-3]}/") for other in files)
        if "/" in inner or is_a_package or files.keys() & {inner, f"{package}/{inner}"}:
            return files.get(name)
        twins = [other for other in handed_in if posixpath.basename(python_name(other)) == inner]
        beside = [other for other in twins if posixpath.dirname(other) == submission.folder]
        is_astray = len(twins) == 1 and not moves_its_path
        if not (beside or is_astray) or not is_students_module(lab, inner):
            return None
        source = max(beside or twins)
        if not beside:
            submission.flags.append(f"{source} was put beside the program, which imports it")
        files[posixpath.join(package, inner)] = as_utf8(handed_in[source])
        return files.get(name)

    imported_files(submission.entry, read)
