"""A Sudoku program under test: typing to it, and judging its replies by the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NoReturn

from labkit.checks.cases import Case, CaseSet, known_answer
from labkit.checks.examiner import MOST_FINDINGS, WATCH, Examiner, add_finding
from labkit.checks.results import CheckFailed, Failure
from labkit.diagnosis import steps
from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes.cause import Fact
from labkit.diagnosis.finding import Finding
from labkit.diagnosis.progress import Progress
from labkit.labs.sudoku import obligations, replies, tracing
from labkit.labs.sudoku.conversation import Reply
from labkit.labs.sudoku.design import Design, has_no_dialogue
from labkit.labs.sudoku.diagnoser import ProgramDiagnoser
from labkit.labs.sudoku.dialogue import (
    BAD_PUZZLE_PASSED,
    GOOD_PUZZLE_REFUSED,
    Dialogue,
    Misstep,
)
from labkit.labs.sudoku.judgment import conformity
from labkit.labs.sudoku.puzzles import DEAD_END, PROBE, PROBE_ANSWER, RULES, file_text
from labkit.labs.sudoku.session import (
    BY_HAND,
    Script,
    Session,
    case_of,
    is_valid,
    values_of,
    what_it_holds,
)
from labkit.labs.sudoku.usage import usage_of
from labkit.labs.sudoku.wording import WORDING
from labkit.running.outline import outline_of
from labkit.running.runs import Runner
from labkit.running.trace import Ending, split_rows

DOUBT = "the search could not be watched, so it passed on its answers: read whether it is the lab's"
OF_THE_SEARCH = {"solves", "searches", "no_solution"}  # checks
EXTRA_SECONDS = 1  # for each run that only looks for a finding or a step
_FULL, _DEAD_END = case_of(PROBE_ANSWER, True), case_of(DEAD_END, False)


@dataclass(frozen=True)
class Miss:
    """A failed check, with what its dialogue showed."""

    check: str
    finding: Finding
    misstep: Misstep | None = None  # None if the finding is all there is to say
    script: Sequence[Case | str] = ()  # up to the line whose reply shows it

    @property
    def passes_a_repeat(self) -> bool:
        """Whether a puzzle with a repeat, given by itself, was taken for a good one."""
        if self.misstep is None or self.misstep.id != BAD_PUZZLE_PASSED:
            return False
        return self.misstep.facts[0].id == "repeat" and len(self.script) == 1

    @property
    def kind(self) -> object:
        """What is equal for two misses that are likely to have one cause."""
        if self.misstep is None:
            return self.finding.id
        fault = next((one.id for one in self.misstep.facts if one.id in ("repeat", "too big")), "")
        return self.misstep.id, self.misstep.place, fault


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
    def _diagnoser(self) -> ProgramDiagnoser:
        return ProgramDiagnoser(self._runner.variant(seconds=EXTRA_SECONDS), WORDING)

    @cached_property
    def design(self) -> Design:
        """The program's syntax trees, with what its runs show of them."""
        return Design(self._runner.submission, usage_of(self._runner))

    def share_built(self) -> float:
        """Return how much of the design counts: all with a recursive search, else half at most."""
        if self._has_a_search:
            return 1
        return 0.5 if len(self.design.statements()) > 1 else 0

    @cached_property
    def _has_a_search(self) -> bool:
        is_proved = not self._misses and self._solves_by_search()
        return is_proved or self.progress().search not in (steps.NO_SEARCH, steps.NOT_RECURSIVE)

    def _solves_by_search(self) -> bool:
        return self._solves(min(self._cases.groups["search"], key=lambda case: case.placements))

    def why_it_cannot_start(self) -> str:
        try:
            outline_of(self._runner.submission)
        except SyntaxError as error:
            message = f"{type(error).__name__}: {error.msg}"
            ending = Ending(
                "error", message, error.filename or "", error.lineno or 0, type(error).__name__
            )
            return f"The program {self._runner.describe(ending)}"
        talk = self._first_session().talk
        if talk.ending.kind == "error" and talk.replies[0].prompt is None:
            ending = self._runner.run({"typed": [], "imported": True}).ending
            if ending == talk.ending:
                text = f"As it started, the program {self._runner.describe(ending)}"
                if ending.error == "ModuleNotFoundError":
                    text += "\nA program may import the standard library and files of its own."
                return text
        return ""

    def findings(self) -> list[Finding]:
        groups: dict[object, list[Miss]] = {}
        for miss in sorted(self._misses, key=_is_only_of_the_dialogue):
            groups.setdefault(miss.kind, []).append(miss)
        findings: list[Finding] = []
        for group in list(groups.values())[: 2 * MOST_FINDINGS]:
            finding = self._closer_look(group[0]) or group[0].finding
            if add_finding(findings, finding, [miss.check for miss in group]) and not finding.files:
                name = f"wrong-step-{len(findings)}.txt"
                finding.files = {name: file_text("".join(finding.rows))}
                finding.commands = [WATCH % name]
        return findings

    def progress(self) -> Progress:
        progress = self._diagnoser.progress()
        if any(miss.passes_a_repeat for miss in self._misses):  # on another puzzle than the steps'
            progress = replace(progress, steps=progress.steps | {"validates": steps.FAILS})
        ends_if_unwatched = all(miss.finding.id not in steps.ENDINGS for miss in self._misses)
        if self._misses and ends_if_unwatched and progress.steps["ends"] == steps.FAILS:
            progress = replace(progress, steps=progress.steps | {"ends": steps.NOT_SEEN})
        is_a_loop = any(miss.finding.id == obligations.NOT_RECURSIVE for miss in self._misses)
        if is_a_loop and (progress.search == steps.BACKTRACKS or self._solves_by_search()):
            return replace(progress, search=steps.NOT_RECURSIVE)
        if is_a_loop:
            return replace(progress, search=steps.NO_SEARCH)  # chance can fill a few cells
        if progress.search in (steps.NO_SEARCH, steps.NOT_RUN):  # whose design is cut already
            return progress
        failed = {miss.check for miss in self._misses}
        is_whole = progress.search in (steps.BACKTRACKS, steps.NEVER_GOES_BACK)
        if is_whole and failed >= OF_THE_SEARCH:  # which is surer than what was not seen
            progress = replace(progress, search=steps.NO_ANSWERS)
        return replace(progress, is_unfinished=has_no_dialogue(self._runner.submission))

    def _closer_look(self, miss: Miss) -> Finding | None:
        """Return what a recorded run adds to the dialogue, if anything."""
        if miss.misstep is None:
            return None
        cases = [line for line in miss.script if isinstance(line, Case)]
        case, told = cases[-1] if cases else self._easy, miss.finding
        if miss.misstep.id == ids.CARRIED_OVER:
            found = self._diagnoser.after_another(case, cases[0])
            found.evidence[:1] = told.evidence  # which also says how it went wrong
            found.cause_at = len(told.evidence)
        elif not miss.misstep.is_about_the_puzzle or len(miss.script) > 1:
            found = self._diagnoser.in_the_dialogue(told, miss.misstep, miss.script)
            return replace(found, evidence=self._with_saved_names(found.evidence, miss.script))
        elif is_valid(case):
            closer = self._diagnoser.on_a_good_puzzle(case, miss.misstep, self._answer)
            was_stopped = miss.misstep.id == ids.STOPPED
            is_slow_if_watched = closer and closer.id == ids.STOPPED and not was_stopped
            return None if is_slow_if_watched else closer
        else:
            return self._on_a_bad_puzzle(case, miss.misstep, told)
        return replace(found, rows=[], files=told.files, commands=told.commands)

    def _on_a_bad_puzzle(self, case: Case, misstep: Misstep, told: Finding) -> Finding:
        """Return the finding for an invalid puzzle, or for a thinner one with the same reply."""
        thin = self._diagnoser.thinnest(case, misstep)
        session, usual = self._alone(thin), self._alone(self._easy).reply(1) or Reply("", None)
        if again := Dialogue(self._runner, session).says(thin, "invalid", usual):
            case, misstep, told = thin, again, self._told(session, again)
        found = self._diagnoser.on_a_bad_puzzle(case, misstep) or told
        if any(len(value) > 1 for value in values_of(case)):  # which no grid can be drawn with
            found = replace(found, picture=told.picture)
        return replace(found, rows=[], files=told.files, commands=told.commands)

    def _answer(self, rows: Sequence[str]) -> list[str] | None:
        """Return the solution that `watch` will go by, if it knows one."""
        return known_answer(self._runner.lab.name, rows) or self._cases.answer(rows)

    def type(self, *script: Case | str) -> None:
        """Start the program, and type each line when asked. A Case is typed as a file's path."""
        self._now = self._session(*script)

    def must_solve(self, case: Case, context: str = "") -> None:
        """Fail unless the reply to this case's path holds its solution."""
        if misstep := self._dialogue.solves(case):
            is_later = self._now.position(case) > 1 and misstep.is_about_the_puzzle
            if is_later and (difference := self._when_it_comes_first(case, misstep)):
                misstep = replace(misstep, id=ids.CARRIED_OVER, facts=(*misstep.facts, difference))
            self._fail(misstep, context)

    def _when_it_comes_first(self, case: Case, misstep: Misstep) -> Fact | None:
        """Return what shows that a misstep is owed to an earlier puzzle, if anything does."""
        if self._solves(case):
            return Fact("comes second")
        is_refused_only_later = misstep.id == GOOD_PUZZLE_REFUSED and not self._refuses(case)
        return Fact("not refused at first") if is_refused_only_later else None

    def must_answer(self, cases: Iterable[Case]) -> None:
        """Fail unless the program, started anew for each puzzle, gives the right reply to it."""
        for case in (case_of("".join(one.rows), one.solvable) for one in cases):
            self._now = self._alone(case)
            if case.solvable:
                self.must_solve(case)
            else:
                self.must_say(case, _verdict_on(case), because="")

    def must_answer_after(self, earlier: Case, later: Case) -> None:
        """Fail if a puzzle that is answered rightly by itself is not when it follows another.

        Whether the program goes on at all is for `must_go_on_to` to say.
        """
        if any(self._wrong_reply(self._alone(case), case) for case in (earlier, later)):
            return
        self._now = self._session(earlier, "Y", *self._alone(later).script)
        misstep = self._wrong_reply(self._now, later)
        if misstep and misstep.is_about_the_puzzle:
            facts = (*misstep.facts, Fact("comes second"))
            self._fail(replace(misstep, id=ids.CARRIED_OVER, facts=facts))

    def _wrong_reply(self, session: Session, case: Case) -> Misstep | None:
        dialogue = Dialogue(self._runner, session)
        if case.solvable:
            return dialogue.solves(case)
        return dialogue.says(case, _verdict_on(case), Reply("", None))

    def must_not_deny(self, case: Case) -> None:
        """Fail if the reply to this case, which has a solution, says that it has none."""
        if self._dialogue.denies(case):
            self.must_solve(case)

    def must_tell_apart(self, unsolvable: Case, solvable: Case) -> None:
        """Fail if "no solution" comes only in lines that are printed on the way to one, too."""
        usual = self._alone(solvable).reply(1)
        if usual and self._solves(solvable):
            self._now = self._alone(unsolvable)
            if misstep := self._dialogue.says(unsolvable, "no solution", usual):
                self._fail(misstep)

    def must_say(self, case: Case, words: str, because: str) -> None:
        """Fail unless the reply to this case has these words, and a good puzzle's does not."""
        alone = self._alone(self._easy)
        usual = alone.reply(1) or Reply("", None)
        if replies.says(usual, words, alone.greeting) and not self._solves(self._easy):
            self._now = alone
            self.must_solve(self._easy)
        if misstep := self._dialogue.says(case, words, usual):
            self._fail(misstep)

    def must_go_on_to(self, case: Case, after: str, keeps: float = 0) -> None:
        """Fail unless the program reads this case's file, and answers it as well as it does alone.

        `after` names what came before. If it does not read the file, the check keeps a share.
        """
        if misstep := self._dialogue.goes_on_to(case):
            self._fail(misstep, keeps=keeps)
        is_refused_only_now = self._is_refused_now(case) and not self._refuses(case)
        if is_refused_only_now or (self._dialogue.solves(case) and self._solves(case)):
            self.must_solve(case)

    def has_gone_on_to(self, case: Case) -> bool:
        """Return whether it read this case's file, and neither called that invalid nor crashed."""
        reply = self._now.reply(self._now.position(case))
        if reply is None or self._now.was_cut_short(reply):
            return False
        return self._dialogue.goes_on_to(case) is None and not self._is_refused_now(case)

    def must_have_stopped(self, keeps: float = 0) -> None:
        """Fail unless the program read every typed line, and then ended."""
        if misstep := self._dialogue.stops():
            self._fail(misstep, keeps=keeps)

    def must_search_as_specified(self) -> str:
        """Fail if the search departs from the lab's. Return why it cannot be seen, or else ""."""
        if not tracing.survey(self._runner).is_whole:
            self.type(probe := case_of(PROBE, True), "N")
            self.must_solve(probe)
        seen, finding = conformity(self._runner), None
        if seen.departure:
            rows = seen.departure.start
            judgment = self._diagnoser.judge(seen.departure, self._answer(rows))
            _, finding = self._diagnoser.explain(rows, judgment)
        if finding:
            self._misses.append(Miss(self.check, finding))
            raise CheckFailed(Failure(" ".join([finding.kind, *finding.evidence]), finding.picture))
        return "" if seen.is_seen and not seen.departs else DOUBT

    def refuses_in_turn(self, cases: Sequence[Case]) -> bool:
        """Return whether one run calls each of these invalid, and then takes a good puzzle.

        That saves a run for each. If it does not, nothing is known of any.
        """
        alone = self._alone(self._easy)
        usual = alone.reply(1)
        if usual is None or usual.prompt is None or self._refuses(self._easy):
            return False
        runner = self._runner.variant(seconds=self._runner.limits.seconds_after_a_hang)
        session = Session.held(runner, [*cases, _FULL])
        last, dialogue = session.reply(len(cases) + 1), Dialogue(runner, session)
        if last is None or not last.opened or replies.says(last, "invalid", session.greeting):
            return False
        return not any(dialogue.says(case, "invalid", usual) for case in cases)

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
    def _dialogue(self) -> Dialogue:
        return Dialogue(self._runner, self._now)

    def _session(self, *script: Case | str) -> Session:
        """Return the dialogue for a script. No script is run twice."""
        if repr(script) not in self._sessions:
            runner = self._runner
            if self._has_gone_wrong():  # so it is not waited for
                runner = runner.variant(seconds=runner.limits.seconds_after_a_hang)
                runner = runner.adding({"shallow": True})
            self._sessions[repr(script)] = Session.held(runner, script)
        return self._sessions[repr(script)]

    def _first_session(self) -> Session:
        """Try the easiest puzzle with little time, to know of an endless loop before the survey."""
        runner, script = self._runner, (self._easy, "N")
        limits = replace(runner.limits, seconds=runner.limits.seconds_after_a_hang)
        hasty = Runner(runner.lab, runner.submission, limits, runner.sandbox)
        session = Session.held(hasty, script)
        ending = session.talk.ending
        if ending.kind != "time" or ending.is_endless or self._has_gone_wrong():
            self._sessions[repr(script)] = session
        return self._session(*script)

    def _has_gone_wrong(self) -> bool:
        """Return whether the search itself is seen to fail on a small puzzle."""
        survey = tracing.survey(self._runner)
        if survey.runs_away or survey.is_whole or not self._misses:
            return survey.runs_away
        run = self._diagnoser.glance(split_rows(PROBE, 9), split_rows(PROBE_ANSWER, 9))
        return not run.is_right and run.first is not None and not isinstance(run.first, Misstep)

    def _alone(self, case: Case) -> Session:
        return self._session(case, "N") if is_valid(case) else self._session(case)

    def _solves(self, case: Case) -> bool:
        return case.solvable and not self._wrong_reply(self._alone(case), case)

    def _refuses(self, case: Case) -> bool:
        return _says_invalid(self._alone(case), 1)

    def _is_refused_now(self, case: Case) -> bool:
        return _says_invalid(self._now, self._now.position(case))

    def _name(self, case: Case) -> str:
        """Return the name to save a puzzle by, which says what it holds."""
        text, stem = file_text(values_of(case)), what_it_holds(case)
        taken = sum(name.startswith(stem) for name in self._names.values())
        return self._names.setdefault(text, f"{stem}-{taken + 1}.txt" if taken else f"{stem}.txt")

    def _with_saved_names(self, sentences: list[str], script: Script) -> list[str]:
        """Call each puzzle's file what the student will find it under, not what the run typed."""
        for number, line in enumerate(script, start=1):
            if isinstance(line, Case):
                typed, saved = f"puzzle{number}.txt", self._name(line)
                sentences = [sentence.replace(typed, saved) for sentence in sentences]
        return sentences

    def _told(self, session: Session, misstep: Misstep) -> Finding:
        """Return a misstep in words, with the screen and the way to see it again."""
        script = session.script[: max(misstep.position, 1)]
        cases = {number: c for number, c in enumerate(script, start=1) if isinstance(c, Case)}
        names = {number: self._name(case) for number, case in cases.items()}
        typed = [
            f"{{folder}}{names[n]}" if n in names else line or "(just Enter)"
            for n, line in enumerate(script, 1)
        ]
        evidence = self._with_saved_names(WORDING.tell(misstep.facts, RULES, misstep.place), script)
        finding = Finding(WORDING.headline(misstep.id), evidence, id=misstep.id)
        finding.picture = session.screen(misstep.position, names)
        finding.files = {names[n]: file_text(values_of(case)) for n, case in cases.items()}
        if misstep.position:  # or else it never asked for a line
            finding.commands = [BY_HAND + "  ".join(map(str, typed))]
        self._diagnoser.locate(finding, misstep.place)
        return finding

    def _fail(self, misstep: Misstep, context: str = "", keeps: float = 0) -> NoReturn:
        told = self._told(self._now, misstep)
        script = self._now.script[: max(misstep.position, 1)]
        self._misses.append(Miss(self.check, told, misstep, script))
        sentence, root = context + " ".join(told.evidence), f"{misstep.id} {misstep.place}"
        failure = Failure(sentence, told.picture, "", told.files, told.commands, root, keeps=keeps)
        failure.reached = misstep.reached
        raise CheckFailed(failure)


def _is_only_of_the_dialogue(miss: Miss) -> bool:
    return miss.misstep is not None and not miss.misstep.is_about_the_puzzle


def _verdict_on(case: Case) -> str:
    """Return the lab's words for a puzzle that cannot be solved."""
    return "no solution" if is_valid(case) else "invalid"


def _says_invalid(session: Session, position: int) -> bool:
    reply = session.reply(position)
    return reply is not None and replies.says(reply, "invalid", session.greeting)
