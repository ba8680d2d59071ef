"""Sudoku: students design a whole program, which is tested through its dialogue."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path

from labkit.checks.examiner import Examiner
from labkit.checks.grading import Grading
from labkit.diagnosis.diagnoser import Diagnoser
from labkit.diagnosis.progress import Puzzle
from labkit.diagnosis.rules import Rules
from labkit.lab import Lab, has_instructor
from labkit.labs.sudoku import entry, tracing
from labkit.labs.sudoku.diagnoser import STEP_PUZZLES, ProgramDiagnoser
from labkit.labs.sudoku.examiner import ProgramUnderTest
from labkit.labs.sudoku.puzzles import RULES, SYMBOLS, file_text, read_plain
from labkit.labs.sudoku.wording import WORDING
from labkit.paths import ROOT
from labkit.running.files import Files
from labkit.running.runs import Runner
from labkit.running.submission import Ranks
from labkit.running.trace import MAX_STEPS, Trace, split_rows

_CHILD = ("grids", "storage", "survey", "follow", "usage", "driver")


class Sudoku(Lab):
    """The lab, as the rest of the kit sees it."""

    name = "sudoku"
    starter = "main.py"
    function = "main"
    puzzles = "boards/sudoku/*.txt"
    replay_steps = 20_000  # following an unknown grid takes a few seconds for these
    symbols = SYMBOLS
    driver = tuple(f"{__name__}.child.{name}" for name in _CHILD)
    wording = WORDING
    design_checks = ("containers", "classes", "comments")
    remark = "The design and comment checks are for your instructor to confirm."

    def rules(self, size: int) -> Rules:
        return RULES

    def read_puzzle(self, path: Path) -> list[str]:
        read = read_plain
        if has_instructor(self.name):
            read = import_module("labkit.labs.sudoku.instructor.reading").read_any
        return split_rows(read(path), 9)

    def file_text(self, rows: Sequence[str], /) -> str:
        return file_text("".join(rows))

    def trace(
        self,
        runner: Runner,
        rows: Sequence[str],
        placements: int,
        calls: bool = False,
        force: Mapping[int, str] | None = None,
        steps: int = MAX_STEPS,
    ) -> Trace:
        return tracing.trace(runner, rows, placements, calls, force, steps)

    def diagnoser(self, runner: Runner) -> Diagnoser:
        return ProgramDiagnoser(runner, WORDING)

    def step_puzzles(self) -> list[Puzzle]:
        return STEP_PUZZLES

    def rank(self, files: Files) -> Ranks:
        return entry.rank(files)

    def examiner(self, grading: Grading) -> Examiner:
        return ProgramUnderTest(grading.runner, grading.cases)

    def own_submission(self) -> Path:
        if not has_instructor(self.name):
            return ROOT  # a handout, which is all the student's
        return ROOT / self.starter if (ROOT / self.starter).exists() else ROOT / "sudoku"


LAB = Sudoku()
