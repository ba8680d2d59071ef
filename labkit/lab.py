"""What a lab is, and finding the labs: each is a package in `labs/`, or a course's `lab/`."""

import argparse
import importlib
import random
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from labkit.case import Case
from labkit.checks.examiner import Examiner
from labkit.course.starter import is_as_handed_out
from labkit.diagnosis.diagnoser import Diagnoser
from labkit.diagnosis.progress import Puzzle
from labkit.diagnosis.wording import Wording
from labkit.errors import KitError
from labkit.paths import PACKAGE, ROOT, InUse, course_file, course_modules, kit_file, kit_files
from labkit.running.files import Files
from labkit.running.runs import Runnable, Runner
from labkit.running.sources import as_utf8, imported_files, is_unwritten
from labkit.running.submission import Ranks
from labkit.running.trace import Trace
from labkit.text import fingerprint

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

FUNCTION_DRIVER = "labkit.running.child.function"  # for a lab whose students fill a Board
OWN_PUZZLE, OWN_CASES = "lab/puzzle.py", "lab/cases.py"  # in a course folder


class Lab(Runnable, Protocol):
    """All that the kit knows of a lab. Its package has one, as `LAB`. Students get this side."""

    starter: str  # the file that a student starts from
    given: tuple[str, ...] = ()  # the lab's own files, which lie beside the starter
    design_checks: tuple[str, ...] = ()  # those that read the code, and do not run it
    replay_steps: int = 200_000  # the most of a student's search that a replay records
    remark: str = ""  # said with every score
    wording: Wording = Wording()
    packages: tuple[str, ...] = ()  # the other labs that it needs

    def symbol_name(self, symbol: str) -> str:
        """Return what a page calls a symbol. Its look is in the lab's drawing.css, if any."""
        return symbol

    def style_sheet(self) -> Path | None:
        """Return the file that gives each symbol its look, if there is one."""
        sheet = lab_folder(self.name) / "drawing.css"
        return sheet if sheet.exists() else None

    def samples(self) -> dict[str, Path]:
        """Return the lab's own puzzle files, by their paths in a handout."""
        return kit_files(self.puzzles)

    def is_unwritten(self, data: bytes) -> bool:
        """Return whether a file is the starter with no work in it, the kit's or the course's."""
        if is_unwritten(data, self.function):
            return True
        modules = {name: path.read_bytes() for name, path in course_modules().items()}
        others = imported_files(self.starter, modules.get).keys() - {self.starter, *self.given}
        return not others and is_as_handed_out(data, self.starter)  # the work may be in the others

    def read_puzzle(self, path: Path) -> list[str]:
        """Return the rows of a puzzle file, a character for each cell. Raises KitError."""

    def file_text(self, rows: Sequence[str], /) -> str:
        """Return a puzzle as its file holds it."""

    def rank(self, files: Files) -> Ranks:
        """Rank the files that could be the one to run."""

    def examiner(self, grading: Any) -> Examiner | None:
        """Return what tests the submission of a `Grading`, if it is more than one function."""
        return None

    def diagnoser(self, runner: Runner) -> Diagnoser:
        """Return what judges a program's runs, and finds the causes of its faults."""
        return Diagnoser(runner, self.wording)

    def step_puzzles(self) -> list[Puzzle]:
        """Return the small puzzles that show each step, if not the smallest of the case set."""
        return []

    def own_submission(self) -> Path:
        """Return the submission in the kit's or the handout's own folder."""
        return ROOT / self.starter


class Instructor(Protocol):
    """The side of a lab that no handout gets: `INSTRUCTOR` in its subpackage `instructor`."""

    model: Path  # the model answer, a file or a folder

    def make_cases(self, rng: random.Random) -> dict[str, list[Case]]:
        """Return the groups of a case set."""

    def solve(self, rows: Sequence[str]) -> list[str] | None:
        """Return a solution of a puzzle, or None if it has none."""

    def own_case(self, path: Path, limits: Mapping[str, float]) -> tuple[str, Case]:
        """Return the group and case for a course's own puzzle. Raises KitError if it is unfair."""
        raise KitError(f"{path}: this lab takes no puzzles but its own")

    def handout(self) -> Files:
        """Return the starter, and whatever else only this lab hands out. Raises KitError."""

    def model_trace(self, runner: Runner, rows: Sequence[str], steps: int, /) -> Trace:
        """Return the writes of the model answer, which this runner holds, on one puzzle."""
        return runner.lab.trace(runner, rows, 2 * steps, steps=steps)

    def playable(self, puzzle: Path) -> str:
        """Return the HTML with which a puzzle is played inside the lab's page, if it can be."""
        return ""

    def secrets(self) -> list[Path]:
        """Return the files that a handout may hold no piece of."""
        return [self.model] if self.model.is_file() else sorted(self.model.rglob("*.py"))

    def generate(self, options: argparse.Namespace, rng: random.Random) -> tuple[str, str]:
        """Return a new puzzle's text, and its file's name with {} for a number."""
        raise KitError("this lab has no puzzle maker")

    def register(self, commands: Commands, /) -> None:
        """Add the commands that only this lab has."""
        return None


@cache
def kit_labs() -> dict[str, Lab]:
    """Return the labs in `labs/`, by name."""
    folders = sorted(path.parent.name for path in PACKAGE.glob("labs/*/__init__.py"))
    found = [importlib.import_module(f"labkit.labs.{folder}").LAB for folder in folders]
    return {lab.name: lab for lab in found}


def own_lab() -> Lab | None:
    """Return the lab that the course in use states, if it has one. Raises KitError."""
    file = course_file(OWN_PUZZLE)
    return _lab_in(file, file.stat().st_mtime_ns) if file else None


@cache
def _lab_in(file: Path, version: int) -> Lab:
    with running_file(file) as run:
        lab: Lab | None = run().get("LAB")
        if lab is None or Lab not in type(lab).__mro__:
            raise KitError("there is no line LAB = PuzzleLab(...)")
        return lab


@contextmanager
def running_file(file: Path) -> Iterator[Callable[[], dict[str, Any]]]:
    """Yield a function that runs a course's file. Any error within becomes a KitError on that."""

    def run() -> dict[str, Any]:
        names: dict[str, Any] = {"__name__": file.stem, "__file__": str(file)}
        exec(compile(as_utf8(file.read_bytes()), str(file), "exec"), names)
        return names

    try:
        yield run
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file)]
        place = f"{file}, line {lines[-1]}" if lines else file
        kind = "" if isinstance(error, KitError) else f"{type(error).__name__}: "
        raise KitError(f"{place}: {kind}{error}") from None


def labs() -> dict[str, Lab]:
    """Return the labs that are here, by name: the course's own, or else the kit's."""
    lab = own_lab()
    return {lab.name: lab} if lab else kit_labs()


def is_own(name: str) -> bool:
    """Return whether a lab is the one that the course in use states."""
    return name not in kit_labs() and name in labs()


def find_lab(name: str) -> Lab:
    """Return the lab of this name. Raises KitError."""
    lab = kit_labs().get(name) or labs().get(name)
    if lab is None:
        raise KitError(f"there is no lab named {name} here, only {' and '.join(labs())}")
    return lab


def lab_folder(name: str) -> Path:
    """Return the folder of a lab's package."""
    if InUse.course and is_own(name):
        return (InUse.course / OWN_PUZZLE).parent
    return PACKAGE / "labs" / name.replace("-", "_")


def has_instructor(name: str) -> bool:
    """Return whether a lab's instructor's side is here. In a handout it is not."""
    package = PACKAGE / "course" / "own_lab" if is_own(name) else lab_folder(name)
    return (package / "instructor" / "__init__.py").exists()


def instructor(name: str) -> Instructor:
    """Return the instructor's side of a lab."""
    if is_own(name):
        module = importlib.import_module("labkit.course.own_lab.instructor")
        own: Instructor = module.OwnInstructor(find_lab(name), InUse.course)
        return own
    module = importlib.import_module(f"labkit.labs.{lab_folder(name).name}.instructor")
    side: Instructor = module.INSTRUCTOR
    return side


def sample_puzzles(lab: Lab) -> dict[str, Path]:
    """Return a lab's own puzzle files, by their paths in a handout."""
    return lab.samples()


def code_fingerprint() -> str:
    """Return a text that changes with any of the code that could take part in grading."""
    own = [file.read_bytes() for file in map(course_file, (OWN_PUZZLE, OWN_CASES)) if file]
    return fingerprint(_kits_fingerprint().encode(), *own)


@cache
def _kits_fingerprint() -> str:
    files = {*PACKAGE.rglob("*.py"), *kit_file("tests/labs").glob("*.py")}
    for lab in kit_labs().values():
        files |= {kit_file(f"{module.replace('.', '/')}.py") for module in lab.driver}
    return fingerprint(*(path.read_bytes() for path in sorted(files)))
