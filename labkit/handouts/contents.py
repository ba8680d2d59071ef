"""What goes into a handout and into an autograder. Only what is named here is ever shipped."""

import json
from pathlib import Path, PurePosixPath

from labkit.checks.cases import PRACTICE, make_case_set
from labkit.course.folder import SETTINGS, course_files, find_course, lab_file, own_check_files
from labkit.course.in_use import using
from labkit.course.ini import key_of
from labkit.course.own_cases import own_cases, with_own_cases
from labkit.course.table import Table, checks_file, read_table, table_text
from labkit.errors import KitError
from labkit.handouts.api_docs import board_page
from labkit.handouts.lab_page import lab_page
from labkit.handouts.old_names import uses_an_old_name
from labkit.handouts.overlay import own_board, own_files
from labkit.lab import OWN_PUZZLE, find_lab, instructor, is_own, lab_folder
from labkit.paths import PACKAGE, ROOT, course_modules, kit_file, kit_files
from labkit.running.files import Files
from labkit.text import decode

TEMPLATES = Path(__file__).with_name("templates")
FALLBACK = {
    "score": 0,
    "output": "The autograder stopped with no result. Submit again, or tell your instructor.",
    "output_format": "text",
}
_SHIPPED = (".py", ".html", ".css", ".js")
_GRADING = ("running", "child", "diagnosis", "checks", "course")
_MENDING = ("repair", "mending")  # a lab's own guide may have the second, released name


def handout_files(lab: str, points: Path | None, course: Path | None = None) -> Files:
    """Return what students get. Raises KitError."""
    with using(find_course(lab, course)):
        table = read_table(lab, points, course)
        own = own_files(lab, table.course)
        own_cases(lab, table)  # an unfair hidden board should not wait for the day of grading
        files = instructor(lab).handout() | {"pytest.py": _template("pytest_launcher.txt")}
        files |= _checks(lab, PRACTICE, points, course) | _kit_files(lab, *_GRADING, "replay")
        files |= _released_if_needed(lab, files) | _board_page(lab)
        _add_own_boards(lab, table, files)
        files |= own
        return files | {"lab.html": lab_page(lab, table, files).encode()}


def autograder_files(lab: str, seed: str, points: Path | None, course: Path | None = None) -> Files:
    """Return the contents of a Gradescope autograder. Raises KitError."""
    if seed == PRACTICE:
        raise KitError(f"the seed {PRACTICE} gives the handout's cases; choose another")
    with using(found := find_course(lab, course)):
        own_files(lab, found)  # for what it refuses
        files = _checks(lab, seed, points, course) | _kit_files(lab, *_GRADING, *_MENDING)
        files |= {name: _template(name) for name in ("setup.sh", "run_autograder")}
        files |= {name: kit_file(name).read_bytes() for name in find_lab(lab).given}
        files["get_python.py"] = _template("get_python.txt")
        files |= _released_if_needed(lab, files)
        return files | {"fallback.json": json.dumps(FALLBACK).encode()}


def _board_page(lab: str) -> Files:
    """Return the page of a Board that the kit has none ready for."""
    kind = find_lab(lab)
    if not (own_board(kind) or is_own(lab)):
        return {}
    return {f"{kind.driver[0]}.html": board_page(kit_file(f"{kind.driver[0]}.py")).encode()}


def _add_own_boards(lab: str, table: Table, files: Files) -> None:
    """Put a course's own puzzles beside the lab's. Raises KitError if a name is taken."""
    kind = find_lab(lab)
    samples = PurePosixPath(kind.puzzles)
    for name, (_, case) in own_cases(lab, table, hidden=False).items():
        target = f"{samples.parent}/{Path(name).stem}{samples.suffix}"
        is_spaced = " " in case.rows[0]  # and so is written as in its file already
        text = "\n".join([*case.rows, ""]) if is_spaced else kind.file_text(case.rows)
        if files.setdefault(target, text.encode()).split() != text.encode().split():
            raise KitError(f"{table.course}/{name} needs another name: the handout has a {target}")


def _checks(lab: str, seed: str, points: Path | None, course: Path | None) -> Files:
    """Return a lab's checks, with their settings and their cases."""
    kind, table = find_lab(lab), read_table(lab, points, course)
    cases = with_own_cases(make_case_set(lab, seed), table, hidden=seed != PRACTICE)
    files = {
        "pytest.ini": _template("pytest.txt"),
        lab_file(lab, "test_{}.py"): checks_file(lab).read_bytes(),
        lab_file(lab, "{}.ini"): table_text(lab, points, course).encode(),
        lab_file(lab, "{}_cases.json"): cases.to_json().encode(),
    }
    files |= {f"tests/labs/course/{name}": data for name, data in _course(lab, table).items()}
    for name, path in kit_files(kind.puzzles).items():
        if not path.name.startswith("slow-"):  # the lab's search would seem to hang on these
            files[name] = path.read_bytes()
    for name in set(kind.given) & {f"{module}.py" for module in kind.driver}:
        files[f"labkit/data/{name}"] = kit_file(name).read_bytes()
    return files


def _course(lab: str, table: Table) -> Files:
    """Return as much of a course folder as its checks need, which is often nothing."""
    files = course_files(table.course, OWN_PUZZLE, "lab/drawing.css")
    files |= {f"handout/{name}": path.read_bytes() for name, path in course_modules().items()}
    if own_check_files(table.course):
        files |= course_files(table.course, "checks")
    lines = [f"# This course's settings are in ../{Path(lab_file(lab, '{}.ini')).name}."]
    words = [f"{key} = {text}" for key, text in table.words.items() if key_of(text) != key]
    if words:  # which `watch` needs too, and it reads no table
        lines += ["[words]", *words]
    return files | {SETTINGS: "\n".join([*lines, ""]).encode()} if files or words else {}


def _kit_files(lab: str, *subpackages: str) -> Files:
    """Return these subpackages, the modules above them, and a lab less its instructor's side."""
    names = [*find_lab(lab).packages] if is_own(lab) else [lab]
    folders = [PACKAGE, *map(lab_folder, names)]
    paths = [PACKAGE / "labs" / "__init__.py"]
    for folder in folders:
        paths += folder.glob("*.*")
        paths += [path for name in subpackages for path in (folder / name).rglob("*.*")]
    for name in ("templates.py", "head.html"):  # which are for the instructor's pages
        paths.remove(PACKAGE / name)
    return {
        path.relative_to(ROOT).as_posix(): path.read_bytes()
        for path in sorted(paths)
        if path.suffix in _SHIPPED and "instructor" not in path.relative_to(PACKAGE).parts
    }


def _released_if_needed(lab: str, files: Files) -> Files:
    """Return `labkit/released/` if the lab or a course's check is written against an old name."""
    theirs = ("tests/labs/", f"labkit/labs/{lab_folder(lab).name}/")
    sources = [files[name] for name in files if name.startswith(theirs) and name.endswith(".py")]
    if any(uses_an_old_name(source, files) for source in sources):
        return _kit_files(lab, "released")
    return {}


def _template(name: str) -> bytes:
    """Return a template with plain newlines, which a script needs even if built on Windows."""
    return decode((TEMPLATES / name).read_bytes()).encode()
