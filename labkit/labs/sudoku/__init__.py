"""Sudoku: students design a whole program, which is tested through its dialogue."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from labkit.checks.examiner import Examiner
from labkit.diagnosis.finding import Finding
from labkit.diagnosis.rules import Rules
from labkit.lab import Lab, has_instructor
from labkit.labs.sudoku import entry, leads, specified, tracing
from labkit.labs.sudoku.dialogue import ProgramUnderTest
from labkit.labs.sudoku.puzzles import RULES, SYMBOLS, file_text, read_plain
from labkit.labs.sudoku.tracing import SudokuTrace
from labkit.paths import ROOT
from labkit.running.files import Files
from labkit.running.runs import Runner
from labkit.running.submission import Ranks
from labkit.running.trace import MAX_STEPS, Trace, split_rows
from labkit.search.inquiry import Inquiry, Lead
from labkit.search.symptoms import Symptom

if TYPE_CHECKING:
    from labkit.checks.grading import Grading


class Sudoku(Lab):
    """The lab, as the rest of the kit sees it."""

    name = "sudoku"
    starter = "main.py"
    function = "main"
    puzzles = "boards/sudoku/*.txt"
    replay_steps = 20_000  # following an unknown grid takes a few seconds for these
    symbols = SYMBOLS
    driver = tuple(
        f"{__name__}.child.{name}" for name in ("grids", "survey", "follow", "usage", "driver")
    )
    design_checks = ("containers", "classes", "comments")
    remark = "The design and comment checks are evidence for the instructor to confirm."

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

    def lead(self, inquiry: Inquiry, symptom: Symptom) -> Lead | None:
        return leads.first_wrong_step(inquiry, symptom)

    def misconduct(
        self, runner: Runner, trace: Trace, answer: Sequence[str] | None
    ) -> Finding | None:
        departs = isinstance(specified.verdict(runner), Finding)
        return (
            specified.departure(runner, trace)
            if departs and isinstance(trace, SudokuTrace)
            else None
        )

    def rank(self, files: Files) -> Ranks:
        return entry.rank(files)

    def examiner(self, grading: "Grading") -> Examiner:
        return ProgramUnderTest(grading.runner, grading.cases)

    def own_submission(self) -> Path:
        if not has_instructor(self.name):
            return ROOT  # a handout, which is all the student's
        return ROOT / self.starter if (ROOT / self.starter).exists() else ROOT / "sudoku"


LAB = Sudoku()
