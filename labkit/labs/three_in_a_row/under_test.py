"""A three-in-a-row solver under test: running it on cases, and judging its answers by the rules."""

from collections.abc import Iterator
from typing import NoReturn

from labkit.checks.cases import Case, CaseSet
from labkit.checks.examiner import Examiner
from labkit.checks.results import CheckFailed, Failure
from labkit.diagnosis.finding import Finding
from labkit.labs.three_in_a_row.findings import RERUN, WATCH, Miss, findings_for
from labkit.labs.three_in_a_row.rows import broken_rules, file_text, rules
from labkit.labs.three_in_a_row.steps import steps
from labkit.running.process import CAN_FORK
from labkit.running.runs import Runner
from labkit.running.trace import Trace
from labkit.search.symptoms import Symptom, wrong_answer

MANY = 20  # full boards


class SolverUnderTest(Examiner):
    """A student's findSolution. Its methods raise CheckFailed when it falls short."""

    def __init__(self, runner: Runner, cases: CaseSet, placements: int) -> None:
        self._misses: list[Miss] = []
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

    def must_answer(self, cases: list[Case], first: bool = False) -> list[Trace]:
        """Return the runs, if each gave the right verdict and, with True, a solution.

        `first` says that this only comes before what the check is about, which is then not reached.
        """
        runs = []
        for case, run in self._runs_of(cases, self._placements, fresh=True):
            self.judge(case, run, reached=not first)
            runs.append(run)
        return runs

    def must_answer_in_turn(self, cases: list[Case]) -> None:
        """Fail unless one import of the solver answers each of these rightly, one after another."""
        for number, (case, run) in enumerate(self.run(cases, fresh=False)):
            if fault := self.fault(case, run):
                self.must_answer([case], first=True)
                earlier = tuple(other.rows for other in cases[:number])
                self._misses.append(Miss(self.check, run, Symptom("carried over"), True, earlier))
                self.fail(run, f"{fault}\nIt is solved when it comes first.", rerun=True)

    def judge(self, case: Case, run: Trace, cause: str | None = None, reached: bool = True) -> None:
        """Fail unless the run's answer is right."""
        if sentence := self.fault(case, run):
            if symptom := wrong_answer(run, rules(len(run.start)), case.solvable):
                self._misses.append(Miss(self.check, run, symptom, case.solvable))
            self._raise(run, sentence, reached=reached)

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

    def fail(
        self, run: Trace, sentence: str, cause: str = "", rerun: bool = False, symptom: str = ""
    ) -> NoReturn:
        """Fail the check in progress, showing the run's board. A symptom gets it a finding."""
        if symptom:
            self._misses.append(Miss(self.check, run, Symptom(symptom), run.truthy))
        self._raise(run, sentence, rerun)

    def findings(self) -> list[Finding]:
        return findings_for(self._hurried(), self._cases, self._misses)

    def steps(self) -> dict[str, bool]:
        return steps(self._hurried())

    def _hurried(self) -> Runner:
        """Return the runner for the runs that only look for a finding or a step."""
        return self._runner.variant(seconds=self._runner.limits.seconds_after_a_hang)

    def _raise(
        self, run: Trace, sentence: str, rerun: bool = False, reached: bool = True
    ) -> NoReturn:
        size = len(run.start)
        name = f"{self.check.replace('_', '-')}-{size}x{size}.in"
        files = {} if rerun else {name: file_text(run.start)}
        commands = [RERUN % self.check if rerun else WATCH % name]
        picture = "\n".join(rules(size).draw("".join(run.start)))
        raise CheckFailed(
            Failure(sentence, picture, "", files, commands, sentence, reached=reached)
        )

    def _pass_full_boards(self, cases: list[Case], most: int) -> None:
        """Try a long series of full boards in one process, with a new import for each.

        A process costs more than such a board. Only right answers are kept from this.
        """
        full = [case for case in cases if "-" not in "".join(case.rows)]
        if len(full) >= MANY and not any(run.ending for run in self._runs.values()):
            runs = self._runner.traces([case.rows for case in full], most, fresh=True)
            for case, run in zip(full, runs, strict=False):
                if not self.fault(case, run):
                    self._runs["".join(case.rows), most] = run

    def _runs_of(self, cases: list[Case], most: int, fresh: bool) -> Iterator[tuple[Case, Trace]]:
        if not (fresh and CAN_FORK):  # without fork, a process for each board would be slow
            runs = self._runner.traces([case.rows for case in cases], most, fresh=fresh)
            yield from zip(cases, runs, strict=False)
            return
        self._pass_full_boards(cases, most)
        for case in cases:
            key = "".join(case.rows), most
            if key not in self._runs:
                (self._runs[key],) = self._runner.traces([case.rows], most)
            yield case, self._runs[key]
            if self._runs[key].ending:
                return
