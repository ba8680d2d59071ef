"""Where a lab's table and checks are, and what a course folder adds to them.

A course folder holds `course.ini`, and may hold `lab.md` with its `pictures/`, and `boards/`,
`checks/` and `answer/`.
"""

import argparse
import ast
from pathlib import Path

from labkit.course.ini import key_of, read_settings
from labkit.errors import KitError
from labkit.lab import find_lab, labs
from labkit.paths import kit_file
from labkit.text import decode, fingerprint

SETTINGS = "course.ini"


def checks_file(lab: str) -> Path:
    """Return the file of a lab's checks."""
    return kit_file(f"tests/labs/test_{lab.replace('-', '_')}.py")


def table_file(lab: str) -> Path:
    """Return the table that a lab uses unless another is named."""
    return checks_file(lab).with_name(f"{lab.replace('-', '_')}.ini")


def add_table_options(parser: argparse.ArgumentParser) -> None:
    """Give a command the options that `read_table` takes."""
    parser.add_argument("--course", type=Path, metavar="DIR", help="your course folder")
    parser.add_argument("--points", type=Path, metavar="FILE", help="your own table of points")


def find_course(lab: str, named: Path | None) -> Path | None:
    """Return the named course folder, or else the one that a handout keeps beside its checks."""
    if named is None:
        shipped = checks_file(lab).with_name("course")
        return shipped if (shipped / SETTINGS).exists() else None
    folder = named.parent if named.name.lower() == SETTINGS else named
    if not (folder / SETTINGS).is_file():
        raise KitError(
            f"{named} is not a course folder, since it holds no {SETTINGS}. "
            f"Start one with: labkit course {lab} -o DIR"
        )
    return folder.resolve()


def lab_of_course(named: Path) -> str:
    """Return the lab that a course folder is for. Raises KitError."""
    file = (find_course("LAB", named) or named) / SETTINGS
    for setting in read_settings(file):
        if (setting.section, setting.key) == ("course", "lab"):
            return find_lab(key_of(setting.text).replace("_", "-")).name
    raise KitError(f"{file}: [course] needs a line for lab")


def course_files(course: Path | None, *parts: str) -> dict[str, bytes]:
    """Return the files in these parts of a course folder, or in all that grading depends on."""
    if course is None:
        return {}
    tops = [course / part for part in parts or (SETTINGS, "boards", "checks")]
    paths = [path for top in tops for path in (top, *sorted(top.rglob("*"))) if path.is_file()]
    names = (path.relative_to(course) for path in paths)
    return {name.as_posix(): (course / name).read_bytes() for name in names if _is_meant(name)}


def _is_meant(name: Path) -> bool:
    """Return False for a folder's README, and for what systems and editors leave behind."""
    is_hidden = any(part.startswith((".", "~", "#", "__pycache__")) for part in name.parts)
    is_backup = name.name.endswith(("~", ".bak", ".swp"))
    return not (is_hidden or is_backup or name.stem.lower() in ("readme", "thumbs", "desktop"))


def course_fingerprint(course: Path | None) -> str:
    """Return a text that changes with a course's own boards and checks, or "" if it has none."""
    files = course_files(course, "boards", "checks")
    return fingerprint(*map(str.encode, files), *files.values()) if files else ""


def own_check_files(course: Path | None) -> list[Path]:
    """Return the files of a course's own checks. Raises KitError for one that would be missed."""
    if course is None:
        return []
    for path in (*course.glob("test_*.py"), *course.glob("check*.py")):
        raise KitError(f"{path} would not be run. Move it into {course / 'checks'}")
    for path in course.glob("checks/**/conftest.py"):
        raise KitError(f"{path} would not be read. Put fixtures in the file that uses them")
    paths = [course / name for name in course_files(course, "checks") if name.endswith(".py")]
    taken = {checks_file(lab).name for lab in labs()}
    for path in paths:  # Python would take two modules of one name for the same
        if path.name in taken:
            raise KitError(f"{path} needs another name, since a file of checks has that one")
        taken.add(path.name)
    return [path for path in paths if check_titles(path)]


def check_titles(path: Path) -> dict[str, str]:
    """Return the checks in a file, each with its title. Raises KitError."""
    try:
        body = ast.parse(path.read_bytes()).body
    except (SyntaxError, ValueError) as error:
        line, problem = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise KitError(f"{path}, line {line}: {problem}") from None
    classes = [n for n in body if isinstance(n, ast.ClassDef) and n.name.startswith("Test")]
    return {
        node.name.removeprefix("test_"): title_of(node.name, ast.get_docstring(node))
        for node in (*body, *(method for group in classes for method in group.body))
        if isinstance(node, ast.FunctionDef) and node.name.startswith("test_")
    }


def title_of(function: str, docstring: str | None) -> str:
    """Return a check's title: the first line of its docstring, or else its name."""
    first_line = (docstring or "").strip().split("\n")[0].rstrip(".")
    return first_line or function.removeprefix("test_").replace("_", " ").capitalize()


def is_asked_for(limit: str, files: list[Path]) -> bool:
    """Return whether one of these files of checks names a limit."""
    texts = (decode(path.read_bytes()).replace("'", '"') for path in files)
    return any(f'"{limit}"' in text for text in texts)
