"""What goes into a handout and into an autograder. Only what is named here is ever shipped."""

import json
from pathlib import Path, PurePosixPath

from labkit.checks.cases import PRACTICE, make_case_set, ready_cases_file
from labkit.course.folder import SETTINGS, course_files, own_check_files
from labkit.course.own_cases import own_cases, with_own_cases
from labkit.course.table import checks_file, read_table, table_file, table_text
from labkit.errors import KitError
from labkit.handouts.lab_page import lab_page
from labkit.handouts.old_names import uses_an_old_name
from labkit.lab import find_lab, instructor, lab_folder, sample_puzzles
from labkit.paths import PACKAGE, ROOT, kit_file
from labkit.running.files import Files
from labkit.text import decode

TEMPLATES = Path(__file__).with_name("templates")
FALLBACK = {
    "score": 0,
    "output": "The autograder stopped with no result. Submit again, or tell your instructor.",
    "output_format": "text",
}
_GRADING = ("running", "child", "diagnosis", "checks", "course")


def handout_files(lab: str, points: Path | None, course: Path | None = None) -> Files:
    """Return what students get. Raises KitError."""
    table = read_table(lab, points, course)
    own_cases(lab, table)  # a hidden board that is unfair should not wait for the day of grading
    files = instructor(lab).handout() | {"pytest.py": _template("pytest_launcher.txt")}
    files |= _checks(lab, PRACTICE, points, course) | _kit_files(lab, *_GRADING, "replay")
    samples = PurePosixPath(find_lab(lab).puzzles)
    for name, (_, case) in own_cases(lab, table, hidden=False).items():
        target = f"{samples.parent}/{Path(name).stem}{samples.suffix}"
        is_spaced = " " in case.rows[0]  # and so is written as in its file already
        text = "\n".join([*case.rows, ""]) if is_spaced else find_lab(lab).file_text(case.rows)
        if files.setdefault(target, text.encode()).split() != text.encode().split():
            raise KitError(f"{course}/{name} needs another name: the handout has a {target}")
    files |= _released_if_needed(lab, files)
    return files | {"lab.html": lab_page(lab, table, files).encode()}


def autograder_files(lab: str, seed: str, points: Path | None, course: Path | None = None) -> Files:
    """Return the contents of a Gradescope autograder. Raises KitError."""
    if seed == PRACTICE:
        raise KitError(f"the seed {PRACTICE} gives the handout's cases; choose another")
    files = _checks(lab, seed, points, course) | _kit_files(lab, *_GRADING, "repair")
    files |= {name: _template(name) for name in ("setup.sh", "run_autograder")}
    files |= {name: kit_file(name).read_bytes() for name in find_lab(lab).given}
    files["get_python.py"] = _template("get_python.txt")
    files |= _released_if_needed(lab, files)
    return files | {"fallback.json": json.dumps(FALLBACK).encode()}


def _checks(lab: str, seed: str, points: Path | None, course: Path | None) -> Files:
    """Return a lab's checks, with their settings and their cases."""
    table = read_table(lab, points, course)
    cases = with_own_cases(make_case_set(lab, seed), table, hidden=seed != PRACTICE)
    files = {"pytest.ini": _template("pytest.txt")}
    for path, data in (
        (checks_file(lab), checks_file(lab).read_bytes()),
        (table_file(lab), table_text(lab, points, course).encode()),
        (ready_cases_file(lab), cases.to_json().encode()),
    ):
        files[f"tests/labs/{path.name}"] = data
    if own_check_files(table.course):
        note = f"# This course's settings are in ../{table_file(lab).name}.\n".encode()
        own = course_files(table.course, "checks") | {SETTINGS: note}
        files |= {f"tests/labs/course/{name}": data for name, data in own.items()}
    for name, path in sample_puzzles(find_lab(lab)).items():
        if not path.name.startswith("slow-"):  # the lab's search would seem to hang on these
            files[name] = path.read_bytes()
    for name in set(find_lab(lab).given) & {f"{module}.py" for module in find_lab(lab).driver}:
        files[f"labkit/data/{name}"] = kit_file(name).read_bytes()
    return files


def _kit_files(lab: str, *subpackages: str) -> Files:
    """Return these subpackages, the modules above them, and a lab less its instructor's side."""
    own = lab_folder(lab)
    paths = [*PACKAGE.glob("*.*"), PACKAGE / "labs" / "__init__.py", *own.glob("*.*")]
    paths.remove(PACKAGE / "templates.py")  # which is for the instructor's pages
    for name in subpackages:  # of the kit, of the lab, or of both
        paths += [*(PACKAGE / name).rglob("*.*"), *(own / name).rglob("*.*")]
    shipped = (path for path in sorted(paths) if path.suffix in (".py", ".html", ".css", ".js"))
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in shipped}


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
