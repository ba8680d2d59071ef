"""A three-in-a-row solver under test: running it on cases, and judging its answers by the rules."""

from typing import NoReturn

from labkit.checks.cases import Case, CaseSet
from labkit.checks.results import CheckFailed, Failure
from labkit.labs.three_in_a_row import causes, writes
from labkit.labs.three_in_a_row.rows import broken_rules, file_text
from labkit.running.runner import BoardRun, Runner
from labkit.text import counted

TRY = "Try it:   python threeInARowMain.py {folder}%s{solver}"
WATCH = "Watch it: python -m labkit watch {folder}%s{solver}"
RERUN = "Try it:   python -m pytest tests/labs/test_three_in_a_row.py -k %s{options}"


class SolverUnderTest:
    """A student's findSolution. Its methods raise CheckFailed when it falls short."""

    def __init__(self, runner: Runner, cases: CaseSet, placements: int) -> None:
        self.check = ""  # the name of the check in progress, for naming files
        self._runner = runner
        self._cases = cases
        self._placements = placements
        self._solves: dict[int, bool] = {}

    def why_it_cannot_start(self) -> str:
        """Return what keeps the file from loading, or "" if nothing does."""
        (run,) = self._runner.run_boards([self._cases.groups["easy"][0].rows], self._placements)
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
    ) -> list[tuple[Case, BoardRun]]:
        """Return each case with its run, up to the first that gave no answer."""
        boards = [case.rows for case in cases]
        runs = self._runner.run_boards(boards, placements or self._placements, fresh=fresh)
        return list(zip(cases, runs, strict=False))

    def must_answer(self, cases: list[Case]) -> list[BoardRun]:
        """Return the runs, if each gave the right verdict and, with True, a solution."""
        runs = self.run(cases)
        for case, run in runs:
            self.judge(case, run)
        return [run for _, run in runs]

    def judge(self, case: Case, run: BoardRun, cause: str | None = None) -> None:
        """Fail unless the run's answer is right. The cause is looked for unless one is given."""
        if sentence := self.fault(case, run):
            if cause is None:
                cause = causes.cause_of(run, case.solvable, self._solves_an_easy_board)
            self.fail(run, sentence, cause)

    def fault(self, case: Case, run: BoardRun) -> str:
        """Return what is wrong with a run's answer, or "" if nothing is."""
        if run.ending and run.ending.kind == "placements":
            rule = writes.rule_passed_over(run)
            return (
                f"findSolution was stopped after {counted(run.placements, 'placement')}, "
                f"on a board that needs at most {case.placements:,}."
            ) + (f"\nIt built on a board with {rule}." if rule else "")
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

    def fail(self, run: BoardRun, sentence: str, cause: str = "", rerun: bool = False) -> NoReturn:
        """Fail the check in progress, showing the run's board."""
        size = len(run.start)
        name = f"{self.check.replace('_', '-')}-{size}x{size}.in"
        commands = [RERUN % self.check] if rerun else [TRY % name, WATCH % name]
        root = cause
        if run.ending and run.ending.kind == "error":
            root = f"{run.ending.message.partition(':')[0]} {run.ending.file} {run.ending.line}"
        elif run.ending and run.ending.kind != "placements":
            root = run.ending.kind
        files = {name: file_text(run.start)}
        raise CheckFailed(Failure(sentence, _picture(run), cause, files, commands, root))

    def _solves_an_easy_board(self, size: int) -> bool:
        if size not in self._solves:
            easy = [case for case in self._cases.groups["easy"] if len(case.rows) == size]
            self._solves[size] = bool(easy) and not any(self.fault(*r) for r in self.run(easy))
        return self._solves[size]


def _picture(run: BoardRun) -> str:
    """Return the board before and after, with the cells that the solver filled in lower case."""
    if run.rows == run.start:
        return "\n".join(" ".join(row) for row in run.start)
    width = max(2 * len(run.start) + 3, 10)
    lines = [f"{'before':<{width}}after (your cells in lower case)"]
    for before, after in zip(run.start, run.rows, strict=True):
        marked = (
            new if old == new else new.lower() for old, new in zip(before, after, strict=True)
        )
        lines.append(f"{' '.join(before):<{width}}{' '.join(marked)}")
    return "\n".join(lines)
