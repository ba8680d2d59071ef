"""Where the kit's own files are, and those that the course in use lays over them."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parent
SHIPPED_COURSE = ROOT / "tests" / "labs" / "course"  # in a handout or an autograder
PLAIN_BOARD = PACKAGE / "course" / "own_lab" / "board.py"  # for a lab of a course's own


class InUse:
    """What the course that this process works for has changed. See course/in_use.py."""

    course: Path | None = SHIPPED_COURSE if SHIPPED_COURSE.is_dir() else None
    words: dict[str, str] = {}


def course_file(relative: str) -> Path | None:
    """Return a file of the course in use, if it has that one."""
    if InUse.course and (InUse.course / relative).is_file():
        return InUse.course / relative
    return None


def course_modules() -> dict[str, Path]:
    """Return the Python files that the course in use hands out, by their names."""
    paths = sorted(InUse.course.glob("handout/*.py")) if InUse.course else []
    return {path.name: path for path in paths if not path.name.startswith(".")}


def kit_file(relative: str) -> Path:
    """Return a file or folder, named by its path in the repository.

    A file in the course's `handout/` comes first. A wheel keeps boards, docs and checks under
    labkit/data. So does a handout with its own copy of the Board, so that the checks do not depend
    on a file that a student may edit.
    """
    if laid_over := course_file(f"handout/{relative}"):
        return laid_over
    if relative == PLAIN_BOARD.name:
        return PLAIN_BOARD
    packaged = PACKAGE / "data" / relative
    retired = PACKAGE / "released" / relative.removeprefix("labkit/labs/")  # an old lab's driver
    if relative.startswith("labkit/labs/") and retired.exists() and not (ROOT / relative).exists():
        return retired
    return packaged if packaged.exists() else ROOT / relative


def kit_files(pattern: str) -> dict[str, Path]:
    """Return the files that a pattern such as "boards/*.in" names, by their paths."""
    folder, _, names = pattern.rpartition("/")
    return {f"{folder}/{path.name}": path for path in sorted(kit_file(folder).glob(names))}


def find_puzzle(path: Path) -> Path:
    """Return a path as it is, or else the course's or the kit's puzzle of that name, if any."""
    if path.exists():
        return path
    folders = [InUse.course / "boards"] if InUse.course else []
    for folder in [*folders, kit_file("boards")]:
        for file in sorted(folder.rglob("*")):
            if file.is_file() and file.parts[-len(path.parts) :] == path.parts:
                return file
    return path
