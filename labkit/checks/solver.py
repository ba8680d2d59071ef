"""A solver under test, in a lab where students complete one function that fills a board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NoReturn

from labkit.checks.cases import PRACTICE, Case, CaseSet, known_answer
from labkit.checks.examiner import MOST_FINDINGS, SEE, WATCH, Examiner, add_finding
from labkit.checks.results import CheckFailed, Failure
from labkit.course.folder import checks_file
from labkit.diagnosis import steps
from labkit.diagnosis import violation as ids
from labkit.diagnosis.finding import Finding
from labkit.diagnosis.judgment import Judgment
from labkit.diagnosis.progress import Progress, Puzzle, progress_of
from labkit.diagnosis.violation import Violation
from labkit.lab import find_lab
from labkit.running.outline import outline_of
from labkit.running.process import RUNAWAYS
from labkit.running.runs import Runner
from labkit.running.trace import Trace

QUICK = 1000  # placements
ORDINALS = ("first", "second", "third")
# What `fail` may be told that a run shows, beside the ids of violations.
_SYMPTOMS = {"left": ids.LEFT_BEHIND}


@dataclass(frozen=True)
class Miss:
    """A run on which a check failed."""

    check: str
    run: Trace
    violation: Violation
    earlier: tuple[list[str], ...] = ()  # the boards that the same import had done before

    @property
    def kind(self) -> object:
        """What is equal for two misses that are likely to have one cause."""
        ending = self.run.ending
        how_it_ended = (ending.error, ending.kind) if ending else None
        return self.violation.id, self.violation.cell is None, how_it_ended


class SolverUnderTest(Examiner):
    """A student's solving function. Its methods raise CheckFailed when it falls short."""

    def __init__(self, runner: Runner, cases: CaseSet, placements: int) -> None:
        self._lab = find_lab(runner.lab.name)
        self._runner = runner
        self._cases = cases
        self._placements = placements
        self._runs: dict[tuple[str, int], Trace] = {}
        self._judgments: dict[int, Judgment] = {}  # by the id of a trace, which each one keeps
        self._misses: list[Miss] = []
        # Runs that only look for a finding or a step need not wait as long for a hang.
        self._diagnoser = self._lab.diagnoser(
            runner.variant(seconds=runner.limits.seconds_after_a_hang)
        )

    def why_it_cannot_start(self) -> str:
        groups = self._cases.groups
        ((case, run),) = self.run(groups.get("easy", next(iter(groups.values())))[:1])
        if run.began and not (run.ending and run.ending.kind in RUNAWAYS):
            self._try_at_once(self._likely_to_be_answered(can_search=not self.fault(case, run)))
        if run.began or not run.ending:
            return ""
        entry, happened = self._runner.submission.entry, self._runner.describe(run.ending)
        if run.ending.kind == "missing":
            return f"{entry} {happened}{self._where_it_is_nested()}"
        text = f"While it was imported, {entry} {happened}"
        if run.ending.error == "ModuleNotFoundError":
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

    def judgment(self, run: Trace, case: Case | None = None) -> Judgment:
        """Return the one judgment of a run."""
        if id(run) not in self._judgments:
            solvable = case.solvable if case else False
            self._judgments[id(run)] = self._diagnoser.judge(run, solvable=solvable)
        return self._judgments[id(run)]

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
                self._misses.append(Miss(self.check, run, Violation(ids.CARRIED_OVER, 0), earlier))
                self._raise(run, f"{fault}\nIt is solved when it comes first.", rerun=True)

    def must_not(self, run: Trace, violation_id: str) -> None:
        """Fail if a run shows this violation."""
        judgment = self.judgment(run)
        if violation := judgment.violation(violation_id):
            self._misses.append(Miss(self.check, run, violation))
            self._raise(run, self._sentence(judgment, violation))

    def judge(self, case: Case, run: Trace, cause: str | None = None, reached: bool = True) -> None:
        """Fail unless the run's answer is right. `cause` is a check's own word on why it is not."""
        if violation := self.judgment(run, case).wrong_answer:
            if not cause:
                self._misses.append(Miss(self.check, run, violation))
            self._raise(run, self.fault(case, run), cause or "", reached=reached)

    def fault(self, case: Case, run: Trace) -> str:
        """Return what is wrong with a run's answer, or "" if nothing is."""
        judgment, function = self.judgment(run, case), self._lab.function
        if judgment.wrong_answer is None:
            return ""
        if run.ending and run.ending.kind == "placements":
            needs = (
                f", on a board that needs at most {case.placements:,}" if case.placements else ""
            )
            return f"{function} was stopped for making too many placements{needs}."
        if run.ending:
            return f"{function} {self._runner.describe(run.ending)}"
        return (
            f"{function} returned {run.answer}. {self._sentence(judgment, judgment.wrong_answer)}"
        )

    def fail(
        self, run: Trace, sentence: str, cause: str = "", rerun: bool = False, symptom: str = ""
    ) -> NoReturn:
        """Fail the check in progress, showing the run's board. A symptom gets it a finding."""
        if symptom:
            wanted = _SYMPTOMS.get(symptom, symptom.replace(" ", "-"))
            violation = self.judgment(run).violation(wanted) or Violation(wanted, len(run.writes))
            self._misses.append(Miss(self.check, run, violation))
        self._raise(run, sentence, cause, rerun)

    def findings(self) -> list[Finding]:
        groups: dict[object, list[Miss]] = {}
        for miss in self._misses:
            groups.setdefault(miss.kind, []).append(miss)
        findings: list[Finding] = []
        for group in list(groups.values())[: 2 * MOST_FINDINGS]:
            miss = min(
                group, key=lambda one: (not self.judgment(one.run).solvable, len(one.run.start))
            )
            finding = self._finding(miss)
            if finding and add_finding(findings, finding, [one.check for one in group]):
                name = f"{ORDINALS[len(findings) - 1]}-wrong-step{self._suffix}"
                if not finding.commands:
                    finding.files = {name: self._lab.file_text(finding.rows)}
                    finding.commands = [WATCH % name]
        return findings

    def progress(self) -> Progress:
        puzzles = self._lab.step_puzzles() or self._smallest_puzzles()
        wanted = steps.search_steps(self._lab.rules(len(puzzles[0][0])))
        if any(self._is_full(rows) for rows, _ in puzzles):
            wanted.insert(-1, steps.judges_a_full_grid())
        return progress_of(self._diagnoser, puzzles, wanted, self._lab.diagnoser)

    def _is_full(self, rows: Sequence[str]) -> bool:
        return self._lab.rules(len(rows)).is_full("".join(rows))

    def _smallest_puzzles(self) -> list[Puzzle]:
        groups = self._cases.groups.values()
        cases = {"".join(case.rows): case for group in groups for case in group[:2]}.values()
        return [(case.rows, self._answer(case.rows) if case.solvable else None) for case in cases]

    def _finding(self, miss: Miss) -> Finding | None:
        if miss.violation.id == ids.CARRIED_OVER:
            boards = [*miss.earlier, miss.run.start]

            def after(runner: Runner) -> Trace:
                return runner.traces(boards, self._placements, calls=True)[-1]

            finding = self._diagnoser.carried_over(miss.run.start, after)
            finding.commands = [self._rerun(miss.check)]
            return finding
        answer = self._answer(miss.run.start) if self.judgment(miss.run).solvable else None
        judgment = Judgment(self.judgment(miss.run).tree, answer)
        return self._diagnoser.diagnose(judgment, miss.violation, self._answer)

    def _answer(self, rows: Sequence[str]) -> list[str] | None:
        """Return the solution that `watch` will go by, if it knows one."""
        return known_answer(self._lab.name, rows) or self._cases.answer(rows)

    def _sentence(self, judgment: Judgment, violation: Violation) -> str:
        facts = self._diagnoser.facts(judgment, violation)
        return " ".join(self._lab.wording.tell(facts, judgment.tree.rules))

    @property
    def _suffix(self) -> str:
        return PurePosixPath(self._lab.puzzles).suffix

    def _rerun(self, check: str) -> str:
        checks = checks_file(self._lab.name).name
        return f"Try it: python -m pytest tests/labs/{checks} -k {check}{{options}}"

    def _raise(
        self, run: Trace, sentence: str, cause: str = "", rerun: bool = False, reached: bool = True
    ) -> NoReturn:
        size = len(run.start)
        name = f"{self.check.replace('_', '-')}-{size}x{size}{self._suffix}"
        files = {} if rerun else {name: self._lab.file_text(run.start)}
        commands = [self._rerun(self.check) if rerun else SEE % name]
        picture = "\n".join(self._lab.rules(size).draw("".join(run.start)))
        is_too_long = run.ending is not None and run.ending.kind == "placements"
        root = cause or (ids.TOO_LONG if is_too_long else sentence)
        raise CheckFailed(Failure(sentence, picture, cause, files, commands, root, reached=reached))

    def _where_it_is_nested(self) -> str:
        """Return a line on the lab's function, if that is written inside a class or another."""
        for one in outline_of(self._runner.submission).definitions:
            if one.owner and one.node.name == self._lab.function:
                return f"\nThe one at {one.place} belongs to {one.owner.name}, and not to the file."
        return ""

    def _likely_to_be_answered(self, can_search: bool) -> list[Case]:
        """Return the full boards, and for a solver that can search, those that take few steps."""
        return [
            case
            for group in self._cases.groups.values()
            for case in group
            if self._is_full(case.rows) or (can_search and 0 < case.placements < QUICK)
        ]

    def _try_at_once(self, cases: list[Case]) -> None:
        """Try many boards in one process, with a new import for each.

        A process costs more than most boards do. Only right answers are kept from this.
        """
        cases = sorted(cases, key=lambda case: case.placements)
        runner = self._runner.variant(seconds=self._runner.limits.seconds_after_a_hang)
        most = min(QUICK, self._placements)
        runs = runner.traces([case.rows for case in cases], most, fresh=True)
        for case, run in zip(cases, runs, strict=False):
            if not self.fault(case, run):
                self._runs.setdefault(("".join(case.rows), self._placements), run)

    def _runs_of(self, cases: list[Case], most: int, fresh: bool) -> Iterator[tuple[Case, Trace]]:
        """Yield each case with its run, which has been judged."""
        for case, run in self._traces_of(cases, most, fresh):
            self.judgment(run, case)
            yield case, run

    def _allowed(self, cases: list[Case], most: int) -> int:
        """In practice, a solver that was stopped once is not waited for at such length again.

        A board that it has answered is allowed what it took then, or the limit would be the cause.
        """
        endings = (run.ending for (_, limit), run in self._runs.items() if limit == most)
        was_stopped = any(ending and ending.kind == "placements" for ending in endings)
        if self._cases.seed != PRACTICE or most != self._placements or not was_stopped:
            return most
        earlier = (self._runs.get(("".join(case.rows), most)) for case in cases)
        needed = [run.placements for run in earlier if run and not run.ending]
        needed += [case.placements for case in cases]
        return min(most, max(QUICK, 2 * max(needed)))

    def _traces_of(self, cases: list[Case], most: int, fresh: bool) -> Iterator[tuple[Case, Trace]]:
        if not fresh:
            runs = self._runner.traces([case.rows for case in cases], self._allowed(cases, most))
            yield from zip(cases, runs, strict=False)
            return
        for case in cases:
            key = "".join(case.rows), most
            if key not in self._runs:
                (self._runs[key],) = self._runner.traces([case.rows], self._allowed([case], most))
            yield case, self._runs[key]
            if self._runs[key].ending:
                return
