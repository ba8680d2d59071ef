"""Finding the program in whatever a student handed in: a file, a folder or a zip."""

import posixpath
import re
from dataclasses import dataclass, field
from pathlib import Path

from labkit.errors import KitError
from labkit.kit import REFERENCE, THREE
from labkit.paths import ROOT, kit_file
from labkit.running.files import Entry, Files, Refused, folder_entries, is_clutter, read_entries
from labkit.running.sources import as_utf8, imported_files, is_unwritten
from labkit.text import decode

SOLVER = "threeInARowSolver.py"
BOARD = "threeInARowBoard.py"
MAIN = "threeInARowMain.py"

# By file name: what kind of file it is, then what decides within that kind. Lower is better.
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
    entry = None
    if path.is_dir():
        files = read_entries(folder_entries(path))
        if lab != THREE and "__main__.py" in files:
            files = {f"{path.name}/{name}": data for name, data in files.items()}
    elif not path.is_file():
        raise KitError(f"{path}: there is no such file or folder")
    elif path.suffix.lower() == ".zip" or path.stat().st_size > 1 << 20:
        files = read_entries([Entry(path.name, path.stat().st_size, False, path.read_bytes)])
    else:
        entry = path.name
        files = imported_files(entry, lambda name: _read_beside(path, name))

    flags = [
        f"{name} is not a zip that can be opened" for name in files if name.lower().endswith(".zip")
    ]
    if entry is None:
        ranks = _solver_ranks(files) if lab == THREE else _program_ranks(files)
        if not ranks:
            raise Refused(flags[0] if flags else "it holds no Python file of the student's own")
        entry = min(sorted(ranks, reverse=True), key=ranks.__getitem__)
        others = [n for n in ranks if ranks[n][0] == ranks[entry][0] and files[n] != files[entry]]
        if others:
            flags.append(f"{entry} was used, but {', '.join(others[:3])} could also be meant")
    ours = decode(kit_file(BOARD).read_bytes()).split() if lab == THREE else None
    for name, data in files.items():
        if ours and posixpath.basename(name) == BOARD and decode(data).split() != ours:
            flags.append(f"the submitted {BOARD} differs from the lab's, which was used instead")
            break
    return _rooted(files, entry, flags)


def _read_beside(path: Path, name: str) -> bytes | None:
    """Return a lone file, or a module beside it that is the student's own."""
    if name == path.name:
        return path.read_bytes()
    top = name.split("/")[0]
    is_our_answer = top == "sudoku" and path.parent == ROOT and REFERENCE.exists()
    beside = path.parent / name
    if is_clutter(top) or top == MAIN or is_our_answer or not beside.is_file():
        return None
    return beside.read_bytes()


def holds_a_program(lab: str, files: Files) -> bool:
    """Return whether the files hold an attempt at the lab, working or not."""
    if lab != THREE:
        return bool(_program_ranks(files))
    return any(not kind[0] for kind, _ in _solver_ranks(files).values())


def _solver_ranks(files: Files) -> Ranks:
    """Rank the files that could be the three-in-a-row solver."""
    ranks: Ranks = {}
    for name, data in files.items():
        base = posixpath.basename(name)
        defines = name.lower().endswith((".py", ".txt")) and "def findSolution" in decode(data)
        if base not in (BOARD, MAIN, "conftest.py") and (defines or name.lower().endswith(".py")):
            named = base.lower() == SOLVER.lower()
            unwritten = defines and is_unwritten(data, "findSolution")
            ranks[name] = (not (named or defines), unwritten), (not named, name.count("/"))
    return ranks


def _program_ranks(files: Files) -> Ranks:
    """Rank the files that could start the Sudoku program."""
    names = [name for name in files if name.lower().endswith(".py")]
    imports = "\n".join(
        line for name in names for line in decode(files[name]).split("\n") if "import " in line
    )
    imported = set(re.findall(r"\w+", imports))
    ranks: Ranks = {}
    for name in names:
        base = posixpath.basename(name)
        if not re.match(r"conftest\.py|test_|__init__", base):
            other = base.lower() not in ("main.py", "__main__.py")
            kind = (
                is_unwritten(files[name], "main"),
                other,
                other and base[:-3] in imported,
                other and b"__main__" not in files[name],
            )
            ranks[name] = kind, (name.count("/"), base != "main.py")
    return ranks


def _rooted(files: Files, entry: str, flags: list[str]) -> Submission:
    """Return the submission that starts in the entry's folder, or above it for a package."""
    home = posixpath.dirname(entry)
    package = ""
    if posixpath.basename(entry) == "__main__.py":
        # Zipping or renaming may have cost the package its name. The lab suggests "sudoku".
        name = posixpath.basename(home)
        used = re.compile(rf"(from|import)\s+{re.escape(name)}\b")
        is_used = name.isidentifier() and any(used.search(decode(data)) for data in files.values())
        package = f"{name if is_used else 'sudoku'}/"
    prefix = f"{home}/" if home else ""
    rooted = {
        package + name.removeprefix(prefix): as_utf8(data)
        if name.endswith(".py") or name == entry
        else data
        for name, data in files.items()
        if name.startswith(prefix)
    }
    return Submission(rooted, package + entry.removeprefix(prefix), home, flags)
