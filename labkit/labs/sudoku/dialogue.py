"""A Sudoku program under test: typing to it, and judging its replies by the rules."""

from collections.abc import Iterable
from functools import cached_property
from typing import NoReturn

from labkit.checks.cases import Case, CaseSet
from labkit.checks.examiner import Examiner
from labkit.checks.results import CheckFailed, Failure
from labkit.diagnosis.finding import Finding
from labkit.labs.sudoku import replies, specified, tracing
from labkit.labs.sudoku.conversation import Reply
from labkit.labs.sudoku.design import Design
from labkit.labs.sudoku.findings import Miss, findings_for
from labkit.labs.sudoku.puzzles import DEAD_END, PROBE, PROBE_ANSWER, file_text
from labkit.labs.sudoku.session import BY_HAND, Session, case_of, values_of, what_it_holds
from labkit.labs.sudoku.steps import steps
from labkit.labs.sudoku.troubles import Trouble, Troubles
from labkit.labs.sudoku.usage import usage_of
from labkit.running.runs import Runner
from labkit.running.trace import Ending

EXTRA_SECONDS = 1  # for each run that only looks for a finding or a step
_FULL, _DEAD_END = case_of(PROBE_ANSWER, True), case_of(DEAD_END, False)


class ProgramUnderTest(Examiner):
    """A student's Sudoku program. Its methods raise CheckFailed when it falls short."""

    def __init__(self, runner: Runner, cases: CaseSet) -> None:
        self._runner = runner
        self._cases = cases
        self._easy = cases.groups["easy"][0]
        self._sessions: dict[str, Session] = {}
        self._names: dict[str, str] = {}  # of the puzzles to be saved, by their text
        self._misses: list[Miss] = []
        self._now: Session

    @cached_property
    def design(self) -> Design:
        """The program's syntax trees, with what its runs show of them."""
        return Design(self._runner.submission, usage_of(self._runner))

    def share_built(self) -> float:
        """Return how much there is to judge: all with a search, half with only a validity test."""
        if self.design.may_recurse or self._solves(self._easy):
            return 1
        refuses = self._refuses(self._cases.groups["all_faults"][0])
        return 0.5 if refuses and not self._refuses(self._easy) else 0

    def why_it_cannot_start(self) -> str:
        try:
            tracing.outline_of(self._runner.submission)
        except SyntaxError as error:
            message = f"{type(error).__name__}: {error.msg}"
            ending = Ending("error", message, error.filename or "", error.lineno or 0)
            return f"The program {self._runner.describe(ending)}"
        talk = self._alone(self._easy).talk
        if talk.ending.kind == "error" and talk.replies[0].prompt is None:
            ending = self._runner.run({"typed": [], "imported": True}).ending
            if ending == talk.ending:
                return f"As it was imported, the program {self._runner.describe(ending)}"
        return ""

    def findings(self) -> list[Finding]:
        return findings_for(self._runner.variant(seconds=EXTRA_SECONDS), self._cases, self._misses)

    def steps(self) -> dict[str, bool]:
        return steps(self._runner.variant(seconds=EXTRA_SECONDS))

    def type(self, *script: Case | str) -> None:
        """Start the program, and type each line when asked. A Case is typed as a file's path."""
        self._now = self._session(*script)

    def must_solve(self, case: Case, context: str = "") -> None:
        """Fail unless the reply to this case's path holds its solution."""
        if trouble := self._troubles.in_solving(case):
            is_later = self._now.position(case) > 1 and trouble.is_about_the_puzzle
            if is_later and self._solves(case):
                trouble = self._troubles.carried_over(trouble)
            self._fail(trouble, context)

    def must_not_deny(self, case: Case) -> None:
        """Fail if the reply to this case, which has a solution, says that it has none."""
        reply = self._now.reply(self._now.position(case))
        if reply and replies.denies(values_of(case), reply, self._now.greeting):
            self.must_solve(case)

    def must_say(self, case: Case, words: str, because: str) -> None:
        """Fail unless the reply to this case has these words, and a good puzzle's does not."""
        alone = self._alone(self._easy)
        usual = alone.reply(1) or Reply("", None)
        if replies.says(usual, words, alone.greeting) and not self._shows_solution(alone):
            self._now = alone
            self.must_solve(self._easy)
        if trouble := self._troubles.in_saying(case, words, because, usual):
            self._fail(trouble)

    def must_go_on_to(self, case: Case, after: str, keeps: float = 0) -> None:
        """Fail unless the program reads this case's file, and answers it as well as it does alone.

        `after` names what came before. If it does not read the file, the check keeps a share.
        """
        if trouble := self._troubles.in_going_on(case, after):
            self._fail(trouble, keeps=keeps)
        if self._troubles.in_solving(case) and self._solves(case):
            self.must_solve(case)

    def must_have_stopped(self) -> None:
        """Fail unless the program read every typed line, and then ended."""
        if trouble := self._troubles.in_stopping():
            self._fail(trouble)

    def must_search_as_specified(self) -> str:
        """Fail if the search departs from the lab's. Return why it cannot be seen, or else ""."""
        if not tracing.survey(self._runner).is_whole:
            self.type(probe := case_of(PROBE, True), "N")
            self.must_solve(probe)
        verdict = specified.verdict(self._runner)
        if isinstance(verdict, Finding):
            self._misses.append(Miss(self.check, verdict))
            raise CheckFailed(Failure(" ".join([verdict.kind, *verdict.evidence]), verdict.picture))
        return verdict

    def refused_puzzle(self, cases: Iterable[Case]) -> Case:
        """Return the first of these that the program calls invalid, or else the very first."""
        cases = list(cases)
        return next(filter(self._refuses, cases), cases[0])

    def answered_puzzles(self) -> tuple[Case, Case]:
        """Return two puzzles that the program gets through, even if its search is at fault."""
        if self._solves(self._easy):
            return self._easy, self._cases.groups["easy"][1]
        for case in (self._easy, _FULL, _DEAD_END):
            reply = self._alone(case).reply(1)
            if reply and reply.opened and reply.prompt is not None and not self._refuses(case):
                return case, case
        return self._easy, self._easy

    @property
    def _troubles(self) -> Troubles:
        return Troubles(self._runner, self._now)

    def _session(self, *script: Case | str) -> Session:
        """Return the dialogue for a script. No script is run twice."""
        if repr(script) not in self._sessions:
            self._sessions[repr(script)] = Session.held(self._runner, script)
        return self._sessions[repr(script)]

    def _alone(self, case: Case) -> Session:
        is_valid = what_it_holds(case).startswith(("solvable", "no-solution"))
        return self._session(case, "N") if is_valid else self._session(case)

    def _solves(self, case: Case) -> bool:
        return case.solvable and not Troubles(self._runner, self._alone(case)).in_solving(case)

    def _shows_solution(self, session: Session) -> bool:
        reply = session.reply(1)
        return reply is not None and replies.solves(values_of(self._easy), reply)

    def _refuses(self, case: Case) -> bool:
        session = self._alone(case)
        reply = session.reply(1)
        return reply is not None and replies.says(reply, "invalid", session.greeting)

    def _name(self, case: Case) -> str:
        """Return the name to save a puzzle by, which says what it holds."""
        text, stem = file_text(values_of(case)), what_it_holds(case)
        taken = sum(name.startswith(stem) for name in self._names.values())
        return self._names.setdefault(text, f"{stem}-{taken + 1}.txt" if taken else f"{stem}.txt")

    def _fail(self, trouble: Trouble, context: str = "", keeps: float = 0) -> NoReturn:
        script = self._now.script[: max(trouble.position, 1)]
        cases = {number: c for number, c in enumerate(script, start=1) if isinstance(c, Case)}
        names = {number: self._name(case) for number, case in cases.items()}
        files = {names[number]: file_text(values_of(case)) for number, case in cases.items()}
        typed = [
            f"{{folder}}{names[n]}" if n in names else line for n, line in enumerate(script, 1)
        ]
        commands = [BY_HAND + "  ".join(map(str, typed))]
        screen = self._now.screen(trouble.position, names)
        sentence = context + trouble.sentence
        for number, name in names.items():
            sentence = sentence.replace(f"puzzle{number}.txt", name)
        finding = Finding(trouble.kind, [sentence], picture=screen, files=files, commands=commands)
        finding.reason = trouble.root
        last = cases.get(trouble.position) if trouble.is_about_the_puzzle else None
        self._misses.append(Miss(self.check, finding, last, cases.get(1)))
        failure = Failure(sentence, screen, "", files, commands, trouble.root, keeps=keeps)
        failure.reached = trouble.reached
        raise CheckFailed(failure)
