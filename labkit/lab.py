"""What a lab is, and finding the labs: each is a package in `labs/`."""

import argparse
import importlib
import random
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from labkit.case import Case
from labkit.checks.examiner import Examiner
from labkit.diagnosis.diagnoser import Diagnoser
from labkit.diagnosis.progress import Puzzle
from labkit.diagnosis.wording import Wording
from labkit.errors import KitError
from labkit.paths import PACKAGE, ROOT, kit_file, kit_files
from labkit.running.files import Files
from labkit.running.runs import Runnable, Runner
from labkit.running.submission import Ranks
from labkit.running.trace import Trace
from labkit.text import fingerprint

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


class Lab(Runnable, Protocol):
    """All that the kit knows of a lab. Its package has one, as `LAB`. Students get this side."""

    starter: str  # the file that a student starts from
    given: tuple[str, ...] = ()  # the lab's own files, which lie beside the starter
    design_checks: tuple[str, ...] = ()  # those that read the code, and do not run it
    replay_steps: int = 200_000  # the most of a student's search that a replay records
    remark: str = ""  # said with every score
    wording: Wording = Wording()

    def symbol_name(self, symbol: str) -> str:
        """Return what a page calls a symbol. Its look is in the lab's drawing.css, if any."""
        return symbol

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
def labs() -> dict[str, Lab]:
    """Return the labs that are here, by name."""
    folders = sorted(path.parent.name for path in PACKAGE.glob("labs/*/__init__.py"))
    found = [importlib.import_module(f"labkit.labs.{folder}").LAB for folder in folders]
    return {lab.name: lab for lab in found}


def find_lab(name: str) -> Lab:
    """Return the lab of this name. Raises KitError."""
    if name not in labs():
        raise KitError(f"there is no lab named {name} here, only {' and '.join(labs())}")
    return labs()[name]


def lab_folder(name: str) -> Path:
    """Return the folder of a lab's package."""
    return PACKAGE / "labs" / name.replace("-", "_")


def has_instructor(name: str) -> bool:
    """Return whether a lab's instructor's side is here. In a handout it is not."""
    return (lab_folder(name) / "instructor" / "__init__.py").exists()


def instructor(name: str) -> Instructor:
    """Return the instructor's side of a lab."""
    module = importlib.import_module(f"labkit.labs.{lab_folder(name).name}.instructor")
    side: Instructor = module.INSTRUCTOR
    return side


def sample_puzzles(lab: Lab) -> dict[str, Path]:
    """Return a lab's own puzzle files, by their paths in a handout."""
    return kit_files(lab.puzzles)


@cache
def code_fingerprint() -> str:
    """Return a text that changes with any of the code that could take part in grading."""
    files = {*PACKAGE.rglob("*.py"), *kit_file("tests/labs").glob("*.py")}
    for lab in labs().values():
        files |= {kit_file(f"{module.replace('.', '/')}.py") for module in lab.driver}
    return fingerprint(*(path.read_bytes() for path in sorted(files)))
