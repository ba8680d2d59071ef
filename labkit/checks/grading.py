"""The grading of one submission for one lab: all that its checks share."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from labkit.checks.cases import CaseSet
from labkit.checks.results import Result
from labkit.checks.table import Table
from labkit.kit import REFERENCE, THREE
from labkit.labs.sudoku.design import Design
from labkit.labs.sudoku.dialogue import ProgramUnderTest
from labkit.labs.three_in_a_row.under_test import SolverUnderTest
from labkit.paths import ROOT
from labkit.running.files import Refused
from labkit.running.process import Limits
from labkit.running.runner import Runner
from labkit.running.sources import is_unwritten
from labkit.running.submission import SOLVER, Submission, load_submission


def default_submission(lab: str) -> Path:
    """Return the submission in this folder."""
    if lab == THREE:
        return ROOT / SOLVER
    if not REFERENCE.exists():
        return ROOT  # a handout, which is all the student's
    return ROOT / "main.py" if (ROOT / "main.py").exists() else ROOT / "sudoku"


class Grading:
    """Holds the submission, its table and cases, and the result so far."""

    design: Design  # of a Sudoku program that has no syntax error

    def __init__(
        self, lab: str, path: Path, table: Table, cases: Callable[[], CaseSet], user: str | None
    ) -> None:
        """Find the submission. `cases` is called only if there is something to run."""
        self.table = table
        self.result = Result(lab)
        self.submission = Submission({}, "")
        self._make_cases = cases
        self._user = user
        try:
            self.submission = load_submission(lab, path)
        except Refused as error:
            self.result = Result.refused(lab, error)
            return
        self.result.flags = self.submission.flags
        function = "findSolution" if lab == THREE else "main"
        if is_unwritten(self.submission.files[self.submission.entry], function):
            self.result.stop(
                "not started",
                f"Nothing to check yet: {function} in {self.submission.entry} is still as it was "
                "handed out.\nReplace its raise line with your own code, then run this again. "
                "Good luck!",
            )
        elif problem := self._why_it_cannot_start():
            self.result.stop("does not load", f"{problem}\nNo check can run until this is mended.")

    @cached_property
    def cases(self) -> CaseSet:
        cases = self._make_cases()
        self.result.seed = f"seed {cases.seed}"
        return cases

    @cached_property
    def solver(self) -> SolverUnderTest:
        return SolverUnderTest(self._runner(), self.cases, int(self.table.limits["placements"]))

    @cached_property
    def program(self) -> ProgramUnderTest:
        return ProgramUnderTest(self._runner(), self.cases)

    def _runner(self) -> Runner:
        given = self.table.limits
        limits = Limits(given["seconds"], given["memory_mb"], given["output_mb"], self._user)
        return Runner(self.submission, limits, given["seconds_after_a_hang"])

    def _why_it_cannot_start(self) -> str:
        if self.result.lab == THREE:
            return self.solver.why_it_cannot_start()
        try:
            self.design = Design(self.submission)
        except SyntaxError as error:
            file, line = error.filename or "", error.lineno or 0
            code = self.submission.line(file, line)
            return f"{type(error).__name__}: {error.msg}.\n{file}, line {line}: {code}"
        return ""
