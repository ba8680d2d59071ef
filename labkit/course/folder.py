"""Where a lab's table and checks are, and what a course folder adds to them.

A course folder holds `course.ini`, and may hold `lab.md` with its `pictures/`, and `boards/`,
`checks/`, `answer/`, `handout/` and `lab/`.
"""

import argparse
import ast
from collections.abc import Iterator
from pathlib import Path

from labkit.course.in_use import SETTINGS as SETTINGS
from labkit.course.ini import key_of, read_settings
from labkit.errors import KitError
from labkit.lab import OWN_CASES, OWN_PUZZLE, find_lab, is_own, kit_labs, labs
from labkit.paths import PACKAGE, SHIPPED_COURSE, kit_file
from labkit.text import decode, fingerprint

_STANDARD = PACKAGE / "course" / "own_lab"


def lab_file(lab: str, pattern: str) -> str:
    """Return the path in a handout of a lab's checks, table or cases, with {} for its name."""
    return f"tests/labs/{pattern.format(lab.replace('-', '_'))}"


def checks_file(lab: str) -> Path:
    """Return the file of a lab's checks."""
    return _or_standard(lab, "test_{}.py", "test_standard.py")


def table_file(lab: str) -> Path:
    """Return the table that a lab uses unless another is named."""
    return _or_standard(lab, "{}.ini", "table.ini")


def _or_standard(lab: str, pattern: str, standard: str) -> Path:
    path = kit_file(lab_file(lab, pattern))
    return _STANDARD / standard if is_own(lab) and not path.exists() else path


def add_table_options(parser: argparse.ArgumentParser) -> None:
    """Give a command the options that `read_table` takes."""
    parser.add_argument("--course", type=Path, metavar="DIR", help="your course folder")
    parser.add_argument("--points", type=Path, metavar="FILE", help="your own table of points")


def find_course(lab: str, named: Path | None) -> Path | None:
    """Return the named course folder, or else the one that a handout keeps beside its checks."""
    if named is None:
        return SHIPPED_COURSE if (SHIPPED_COURSE / SETTINGS).exists() else None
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
    tops = [course / part for part in parts or (SETTINGS, "boards", "checks", "lab")]
    if not parts:
        tops += sorted(course.glob("handout/*.py"))
    paths = [path for top in tops for path in (top, *sorted(top.rglob("*"))) if path.is_file()]
    names = (path.relative_to(course) for path in paths)
    return {name.as_posix(): (course / name).read_bytes() for name in names if is_meant(name)}


def is_meant(name: Path) -> bool:
    """Return False for a folder's README, and for what systems and editors leave behind."""
    parts = name.parts
    if parts[0] == "handout":  # where these are for the students
        parts = tuple(part for part in parts if part not in (".github", ".gitignore", ".vscode"))
    elif name.stem.lower() == "readme":
        return False
    is_hidden = any(part.startswith((".", "~", "#", "__pycache__")) for part in parts)
    is_backup = name.name.endswith(("~", ".bak", ".swp"))
    return not (is_hidden or is_backup or name.name.lower() in ("thumbs.db", "desktop.ini"))


def course_fingerprint(course: Path | None) -> str:
    """Return a text that changes with a course's own boards and code, or "" if it has none."""
    files = {name: data for name, data in course_files(course).items() if name != SETTINGS}
    return fingerprint(*map(str.encode, files), *files.values()) if files else ""


def misplaced_files(lab: str, course: Path | None) -> Iterator[str]:
    """Yield a sentence for each file of a course that looks meant for students, but is not used."""
    if course is None:
        return
    for name in (find_lab(lab).starter, *find_lab(lab).given):
        if (course / name).exists():
            yield (
                f"{course / name} is not used there. Move it into {course / 'handout'} if students "
                f"are to get it, or into {course / 'answer'} if it is your answer."
            )
    for name in course_files(course, "lab").keys() - {OWN_PUZZLE, OWN_CASES, "lab/drawing.css"}:
        yield f"{course / name} is not used: a lab is {OWN_PUZZLE} and {OWN_CASES}."


def own_check_files(course: Path | None) -> list[Path]:
    """Return the files of a course's own checks. Raises KitError for one that would be missed."""
    if course is None:
        return []
    for path in (*course.glob("test_*.py"), *course.glob("check*.py")):
        raise KitError(f"{path} would not be run. Move it into {course / 'checks'}")
    for path in course.glob("checks/**/conftest.py"):
        raise KitError(f"{path} would not be read. Put fixtures in the file that uses them")
    paths = [course / name for name in course_files(course, "checks") if name.endswith(".py")]
    taken = {Path(lab_file(lab, "test_{}.py")).name for lab in (*kit_labs(), *labs())}
    for path in paths:  # Python would take two modules of one name for the same
        if path.name in taken:
            raise KitError(f"{path} needs another name, since a file of checks has that one")
        taken.add(path.name)
        _refuse_the_starter(path, beside={other.stem for other in paths})
    return [path for path in paths if check_titles(path)]


def _refuse_the_starter(path: Path, beside: set[str]) -> None:
    """Raise KitError if a file of checks imports what a student hands in."""
    for module, line in imports_in(path):
        for lab in labs().values():
            if f"{module}.py" == lab.starter and module not in beside:
                raise KitError(
                    f"{path}, line {line}: importing {module} would test the starter, and not the "
                    "student's program, which runs in a sandbox. Ask for the `student` fixture:\n"
                    "    def test_mine(student):\n"
                    "        student.must_solve(ROWS)\n"
                    '        assert student.call("FUNCTION", ARGUMENT) == RESULT'
                )


def imports_in(path: Path) -> Iterator[tuple[str, int]]:
    """Yield the first part of each name that a file imports, with its line. Raises KitError."""
    for node in ast.walk(_tree_of(path)):
        if isinstance(node, ast.Import):
            yield from ((alias.name.partition(".")[0], node.lineno) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0], node.lineno


def _tree_of(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes())
    except (SyntaxError, ValueError) as error:
        line, problem = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise KitError(f"{path}, line {line}: {problem}") from None


def check_titles(path: Path) -> dict[str, str]:
    """Return the checks in a file, each with its title. Raises KitError."""
    body = _tree_of(path).body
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
