"""The grading of one submission for one lab: all that its checks share."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from labkit.checks.cases import CaseSet
from labkit.checks.examiner import Examiner
from labkit.checks.results import Outcome, Result
from labkit.checks.solver import SolverUnderTest
from labkit.course.starter import is_as_handed_out
from labkit.course.table import Table
from labkit.lab import find_lab
from labkit.paths import InUse
from labkit.running.files import Files, Refused
from labkit.running.locating import load_submission
from labkit.running.process import Limits, Sandbox
from labkit.running.runs import Runner
from labkit.running.sources import imported_files, is_unwritten
from labkit.running.submission import Submission


class Grading:
    """Holds the submission, its table and cases, and the result so far."""

    def __init__(
        self,
        lab: str,
        path: Path | Submission,
        table: Table,
        cases: Callable[[], CaseSet],
        user: str | None,
        sandbox: Sandbox | None = None,
    ) -> None:
        """Find the submission. `cases` is called only if there is something to run."""
        self.lab = find_lab(lab)
        self.table = table
        InUse.words = table.words  # which may be from --points, and not from the course
        self.result = Result(lab)
        self.submission = Submission({}, "")
        self._make_cases = cases
        self._is_a_copy = False
        given = table.limits
        names = ("seconds", "seconds_after_a_hang", "memory_mb", "output_mb")
        limits = Limits(user=user, **{name: given[name] for name in names})
        try:
            self.submission = path if isinstance(path, Submission) else load_submission(lab, path)
        except Refused as error:
            self.result = Result.refused(lab, error)
        self.runner = Runner(self.lab, self.submission, limits, sandbox)
        if self.result.status == "graded":
            self.result.flags = list(self.submission.flags)
            self._try_to_start()

    @cached_property
    def cases(self) -> CaseSet:
        cases = self._make_cases()
        self.result.seed = f"seed {cases.seed}"
        return cases

    @cached_property
    def examiner(self) -> Examiner:
        return self.lab.examiner(self) or self.solver_under_test()

    def solver_under_test(self) -> SolverUnderTest:
        """Return the examiner for a lab in which students complete one function."""
        return SolverUnderTest(self.runner, self.cases, int(self.table.limits["placements"]))

    def variant(self, submission: Submission) -> "Grading":
        """Return the grading of changed files, with the same table, cases and sandbox."""
        user, sandbox = self.runner.limits.user, self.runner.sandbox
        copy = Grading(self.lab.name, submission, self.table, lambda: self.cases, user, sandbox)
        copy._is_a_copy = True
        return copy

    def outcome(self, check: str, title: str) -> Outcome:
        """Return a check's outcome, which all the cases of a parametrized check share."""
        for outcome in self.result.outcomes:
            if outcome.check == check:
                return outcome
        self.result.outcomes.append(Outcome(check, title))
        return self.result.outcomes[-1]

    def put_off(self, outcome: Outcome) -> bool:
        """Put off a check that is worth nothing, once any has failed. Return whether it is."""
        has_failed = self._is_a_copy or any(other.failure for other in self.result.outcomes)
        outcome.is_put_off = has_failed and not self.table.points.get(outcome.check)
        return outcome.is_put_off

    def own_files(self) -> Files:
        """Return the student's files that the program uses, by the names that they were given."""
        files = imported_files(self.submission.entry, self.submission.files.get)
        files[self.lab.starter] = files.pop(self.submission.entry)  # it may have been renamed
        return {name: data for name, data in files.items() if name not in self.lab.given}

    def _try_to_start(self) -> None:
        entry, function = self.submission.entry, self.lab.function
        if is_unwritten(self.submission.files[entry], function):
            self.result.stop(
                "not started",
                f"Nothing to check yet: {function} in {entry} is still as it was "
                "handed out.\nReplace its raise line with your own code, then run this again. "
                "Good luck!",
            )
        elif all(is_as_handed_out(data, name) for name, data in self.own_files().items()):
            self.result.stop(
                "not started",
                f"Nothing to check yet: {entry} is still as it was handed out.\n"
                "Write your own code in it, then run this again. Good luck!",
            )
        elif problem := self.examiner.why_it_cannot_start():
            self.result.stop("does not load", f"{problem}\nNo check can run until this is mended.")
