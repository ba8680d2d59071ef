"""A three-in-a-row solver under test: running it on cases, and judging its answers by the rules."""

from collections.abc import Iterator
from typing import NoReturn

from labkit.checks.cases import Case, CaseSet
from labkit.checks.examiner import Examiner
from labkit.checks.results import CheckFailed, Failure
from labkit.labs.three_in_a_row.rows import broken_rules, file_text, rules
from labkit.running.process import CAN_FORK
from labkit.running.runs import Runner
from labkit.running.trace import Trace

TRY = "Try it:   python threeInARowMain.py {folder}%s{solver}"
WATCH = "Watch it: python -m labkit watch {folder}%s{solver}"
RERUN = "Try it:   python -m pytest tests/labs/test_three_in_a_row.py -k %s{options}"


class SolverUnderTest(Examiner):
    """A student's findSolution. Its methods raise CheckFailed when it falls short."""

    def __init__(self, runner: Runner, cases: CaseSet, placements: int) -> None:
        self._runner = runner
        self._cases = cases
        self._placements = placements
        self._runs: dict[tuple[str, int], Trace] = {}

    def why_it_cannot_start(self) -> str:
        ((_, run),) = self.run(self._cases.groups["easy"][:1])
        if run.began or not run.ending:
            return ""
        text = f"While it was imported, {self._runner.submission.entry} "
        if run.ending.kind == "missing":
            text = f"{self._runner.submission.entry} "
        text += self._runner.describe(run.ending)
        if run.ending.message.startswith("ModuleNotFoundError"):
            text += "\nA solver may import the standard library, the Board and files of its own."
        elif run.ending.kind in ("input", "exit", "time"):
            text += '\nPut your own test code under  if __name__ == "__main__":'
        return text

    def run(
        self, cases: list[Case], placements: int | None = None, fresh: bool = True
    ) -> list[tuple[Case, Trace]]:
        """Return each case with its run, up to the first that gave no answer.

        With `fresh`, no board sees anything of another. Otherwise one import does them all.
        """
        return list(self._runs_of(cases, placements or self._placements, fresh))

    def must_answer(self, cases: list[Case]) -> list[Trace]:
        """Return the runs, if each gave the right verdict and, with True, a solution."""
        runs = []
        for case, run in self._runs_of(cases, self._placements, fresh=True):
            self.judge(case, run)
            runs.append(run)
        return runs

    def judge(self, case: Case, run: Trace, cause: str | None = None) -> None:
        """Fail unless the run's answer is right."""
        if sentence := self.fault(case, run):
            self.fail(run, sentence)

    def fault(self, case: Case, run: Trace) -> str:
        """Return what is wrong with a run's answer, or "" if nothing is."""
        if run.ending and run.ending.kind == "placements":
            needs = f", on a board that needs at most {case.placements:,}" * bool(case.placements)
            return f"findSolution was stopped for making too many placements{needs}."
        if run.ending:
            return f"findSolution {self._runner.describe(run.ending)}"
        returned = f"findSolution returned {run.answer}, but"
        if not run.truthy:
            return f"{returned} this board has a solution." if case.solvable else ""
        for start, end in zip("".join(run.start), "".join(run.rows), strict=True):
            if start not in ("-", end):
                return f"{returned} a given was changed."
        if broken := broken_rules(run.rows):
            return f"{returned} {broken[0]}." + ("" if case.solvable else " There is no solution.")
        return ""

    def fail(self, run: Trace, sentence: str, cause: str = "", rerun: bool = False) -> NoReturn:
        """Fail the check in progress, showing the run's board."""
        size = len(run.start)
        name = f"{self.check.replace('_', '-')}-{size}x{size}.in"
        commands = [RERUN % self.check] if rerun else [TRY % name, WATCH % name]
        files = {name: file_text(run.start)}
        picture = "\n".join(rules(size).draw("".join(run.start)))
        raise CheckFailed(Failure(sentence, picture, "", files, commands, sentence))

    def _runs_of(self, cases: list[Case], most: int, fresh: bool) -> Iterator[tuple[Case, Trace]]:
        if not (fresh and CAN_FORK):  # without fork, a process for each board would be slow
            runs = self._runner.traces([case.rows for case in cases], most, fresh=fresh)
            yield from zip(cases, runs, strict=False)
            return
        for case in cases:
            key = "".join(case.rows), most
            if key not in self._runs:
                (self._runs[key],) = self._runner.traces([case.rows], most)
            yield case, self._runs[key]
            if self._runs[key].ending:
                return
