"""The runs that a finding takes, for a whole program."""

from collections.abc import Sequence
from dataclasses import replace

from labkit.case import Case
from labkit.diagnosis import steps
from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes import blame
from labkit.diagnosis.causes.cause import Cause, Fact
from labkit.diagnosis.causes.container_faults import container_fault, swap_before_the_values
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.diagnoser import EVALUATIONS, MOST_EVALUATIONS, Answers, Diagnoser, Rows
from labkit.diagnosis.finding import Finding
from labkit.diagnosis.judgment import Judgment
from labkit.diagnosis.progress import Progress, Puzzle, progress_of
from labkit.diagnosis.recursion import recursions
from labkit.diagnosis.steps import Step
from labkit.diagnosis.tree import SearchTree
from labkit.diagnosis.violation import Violation
from labkit.labs.sudoku import causes, dialogue, obligations, replies, tracing
from labkit.labs.sudoku.dialogue import Misstep
from labkit.labs.sudoku.judgment import ProgramJudgment
from labkit.labs.sudoku.puzzles import (
    DEAD_END,
    FORCED,
    FORCED_ANSWER,
    LATER_DEAD_END,
    PROBE,
    PROBE_ANSWER,
    RULES,
    SYMBOLS,
    WINDING,
    WINDING_ANSWER,
    thinned,
    with_digit,
)
from labkit.labs.sudoku.session import Script, case_of, typed_and_files, values_of
from labkit.labs.sudoku.tracing import SudokuTrace, Together
from labkit.labs.sudoku.words import said
from labkit.running.messages import Job
from labkit.running.outline import outline_of
from labkit.running.runs import Runner
from labkit.running.trace import MAX_STEPS, Call, Trace, read_traces, split_rows

BEFORE_THE_PUZZLE = 2000  # evaluations, in which a program makes what it keeps for the next one
ZEROS = ("0", "'0'")  # as a number and as a text
# Each has the digit 5 twice and no more: in one row, in one column, in one box.
_WITHOUT_FIVES = PROBE_ANSWER.replace("5", "0")
_REPEATING = [with_digit(with_digit(_WITHOUT_FIVES, 0, "5"), cell, "5") for cell in (8, 72, 10)]
STEP_PUZZLES: list[Puzzle] = [
    (split_rows(FORCED, 9), split_rows(FORCED_ANSWER, 9)),
    (split_rows(PROBE, 9), split_rows(PROBE_ANSWER, 9)),
    (split_rows(WINDING, 9), split_rows(WINDING_ANSWER, 9)),
    (split_rows(DEAD_END, 9), None),
    (split_rows(LATER_DEAD_END, 9), None),
    *((split_rows(cells, 9), None) for cells in _REPEATING),
]


class ProgramDiagnoser(Diagnoser):
    """Judges a program by its reply to a puzzle, and by the search that is found inside it."""

    questions = {**blame.QUESTIONS, **causes.QUESTIONS}
    most_placements = 400
    most_tries = 12

    def record(self, runner: Runner, rows: Rows, calls: bool, steps: int = MAX_STEPS) -> Trace:
        """The calls of the search are always recorded, since the lab's text is about them."""
        runner = runner.by_default({"outside": False})
        return tracing.trace(runner, rows, self.most_placements, True, steps=steps, helpers=calls)

    def judge(self, trace: Trace, answer: Rows | None = None, solvable: bool = False) -> Judgment:
        assert isinstance(trace, SudokuTrace)
        return ProgramJudgment(self.runner, trace, answer, solvable)

    def cause(self, rows: Rows, judgment: Judgment, violation: Violation) -> Cause | None:
        if isinstance(writes := violation.details.get("together"), Together):
            fact = Fact("together", line=writes.place, count=len(writes.steps))
            return Cause(writes.place, [fact])
        if isinstance(violation, Misstep) and violation.id != dialogue.BAD_PUZZLE_PASSED:
            violation = replace(violation, step=len(judgment.trace.writes))  # after the search
        inquiry = self.inquiry(rows, judgment, violation, _what_to_record(violation))
        found = causes.misprinted_solution(inquiry) or self._earlier_container_fault(rows, inquiry)
        if found is None and (inquiry.run or not isinstance(violation, Misstep)):
            found = causes.misread_file(inquiry) or blame.blame(inquiry, self.questions)
        if violation.id == dialogue.BAD_PUZZLE_PASSED:
            if found and inquiry.searcher(found.call):  # whose mistakes come after the verdict
                found = self.questions[violation.id](inquiry)
            found = found or self._verdict_of_a_long_test(rows, violation)
        if found is None:
            return _where_it_showed(violation)
        found.facts += filter(None, [causes.own_name_of_the_cell(inquiry)])
        return found

    def _earlier_container_fault(self, rows: Rows, inquiry: Inquiry) -> Cause | None:
        """A container may have been damaged long before the search stumbles over that."""
        call, violation = swap_before_the_values(inquiry), inquiry.violation
        if call is None:
            return None
        job = _what_to_record(violation)
        job["evaluations"] = EVALUATIONS
        job["last_call"] = max(inner.number for inner in call.within())
        tree = self.judge(self.record(self.runner.adding(job), rows, calls=True)).tree
        then = replace(violation, since=call.first_step, step=call.first_step, call=None)
        return container_fault(Inquiry(then, tree, self.runner.submission, bool))

    def _verdict_of_a_long_test(self, rows: Rows, violation: Violation) -> Cause | None:
        """A run's calls reach further than its values do."""
        trace = self.record(self.runner.adding({"outside": True}), rows, calls=True, steps=1)
        inquiry = Inquiry(violation, self.judge(trace).tree, self.runner.submission, bool)
        return causes.verdict_before(inquiry)

    def facts(self, judgment: Judgment, violation: Violation) -> list[Fact]:
        if isinstance(violation, Misstep):
            return list(violation.facts)
        details = {"cell": violation.cell, "symbol": violation.symbol, **violation.details}
        call = judgment.tree.outermost
        if violation.id == obligations.NOT_RECURSIVE and call and violation.call is not None:
            return [Fact("one call", function=self._that_fills(call))]
        if violation.id == obligations.NO_CANDIDATE and violation.breach:
            return [Fact(violation.id, unit=violation.breach.unit, **details)]
        if "odd" in details:
            is_meant_as_open = violation.id != obligations.NO_DIGIT or details["odd"] in ZEROS
            is_a_failed_undo = details["blank"] and is_meant_as_open
            return [Fact("not open" if is_a_failed_undo else "no digit", **details)]
        if details.get("is_before_the_search"):
            return [Fact("filled before", **details)]
        if violation.id in self.words.sentences:
            return [Fact(violation.id, **details)]
        return super().facts(judgment, violation)

    def _that_fills(self, call: Call) -> str:
        """Return the function that filled the grid. The watched call may only have looked at it."""
        caller = outline_of(self.runner.submission).function_at(call.called_at)
        return caller.node.name if caller and call.first_step == call.last_step else call.function

    def picture(self, judgment: Judgment, violation: Violation) -> str:
        """A grid that was printed wrongly is shown as it was printed."""
        assert isinstance(judgment, ProgramJudgment)
        reply = judgment.run.reply
        can_be_drawn = violation.id == dialogue.WRONG_GRID and not replies.is_ragged(reply)
        if can_be_drawn and (printed := replies.shown_grid(judgment.run.values, reply)):
            return "\n".join(RULES.draw(printed))
        if violation.id == ids.CRASHED:  # which a reply shows, but after all of the writes
            violation = replace(violation, step=len(judgment.trace.writes))
        return super().picture(judgment, violation)

    def on_a_good_puzzle(self, case: Case, misstep: Misstep, answers: Answers) -> Finding | None:
        """Return the finding for a valid puzzle, or for a fuller one if that will do."""
        cells = "".join(values_of(case))
        answer = answers(split_rows(cells, 9)) if case.solvable else None
        solved = "".join(answer or ())
        simplest = with_digit(solved, max(cells.rfind("0"), 0), "0") if solved else DEAD_END
        if case.solvable == bool(solved) and self._is_wrong_anyway(simplest, answer, misstep):
            rows = split_rows(simplest, 9)
            return self.finding_on(rows, answers(rows))
        if case.solvable and cells.count("0") > WINDING.count("0"):  # whose run is at hand
            small = self.glance(split_rows(WINDING, 9), split_rows(WINDING_ANSWER, 9))
            first = None if isinstance(small.first, Misstep) else small.first
            if first and (finding := self.diagnose(small, first, answers)):
                return finding
        for filled in (0, 18, 36, 54) if answer else (0,):  # until one is not too long to follow
            rows = split_rows(solved[:filled] + cells[filled:], 9)
            failed = self.glance(rows, answer)
            failed = failed if failed.first else self.judged(rows, answer)
            if isinstance(failed.first, Misstep):
                return self.finding_on(rows, answers(rows))
            if failed.first:
                return self.diagnose(failed, failed.first, answers)
        return None

    def thinnest(self, case: Case, misstep: Misstep) -> Case:
        """Return an invalid puzzle with most givens left out, if it gets the same wrong reply."""
        thin = case_of(thinned(values_of(case)), False)
        reply = self.glance(thin.rows, None).wrong_answer
        return thin if isinstance(reply, Misstep) and reply.id == misstep.id else case

    def on_a_bad_puzzle(self, case: Case, misstep: Misstep) -> Finding | None:
        """Return the finding for an invalid puzzle, whose search need not be waited for."""
        if self._has_searched(case, misstep):  # so the test let it pass, whatever came next
            facts = misstep.facts[0], Fact("did not say", words=said("invalid"))
            misstep = replace(misstep, id=dialogue.BAD_PUZZLE_PASSED, facts=facts)
        if misstep.id != dialogue.BAD_PUZZLE_PASSED:
            return self.finding_on(case.rows, None)
        begun = self.judged(case.rows, None, steps=1)
        return self.finding(begun, misstep, self.cause(case.rows, begun, misstep))

    def _has_searched(self, case: Case, misstep: Misstep) -> bool:
        """Return whether a search began on a puzzle that was not called invalid, though it is.

        The search may hold the test itself.
        """
        may_follow_a_search = misstep.id in (*steps.ENDINGS, dialogue.OTHER_WORDS)
        if not (may_follow_a_search and misstep.is_about_the_puzzle):
            return False
        searches = {one.function.place for one in recursions(self.runner.submission, "")}
        begun = self.judged(case.rows, None, steps=1)
        assert isinstance(begun, ProgramJudgment)
        if replies.says(begun.run.reply, "invalid", begun.run.greeting):
            return False
        tree = begun.tree
        has_begun = any(call.defined in searches for call in tree.search_calls)
        may_have_refused_it = any(fact.id == "said instead" for fact in misstep.facts)
        return has_begun and (bool(tree.nodes) or not may_have_refused_it)

    def _is_wrong_anyway(self, cells: str, answer: Rows | None, misstep: Misstep) -> bool:
        """Return whether a puzzle that needs no search gets the same wrong reply."""
        first = self.judged(split_rows(cells, 9), answer).first
        return isinstance(first, Misstep) and first.id == misstep.id

    def after_another(self, case: Case, earlier: Case) -> Finding:
        """Return the finding for a puzzle that goes wrong only when it comes second."""

        def after(runner: Runner) -> Trace:
            first = values_of(earlier)
            return tracing.trace(runner, case.rows, self.most_placements, True, after=first)

        job: Job = {"outside": True, "from_the_start": MOST_EVALUATIONS - BEFORE_THE_PUZZLE}
        return ProgramDiagnoser(self.runner.adding(job), self.words).carried_over(case.rows, after)

    def in_the_dialogue(self, told: Finding, misstep: Misstep, script: Script) -> Finding:
        """Return a finding about the questions that a program asks, with any cause that shows."""
        typed, files = typed_and_files(script)
        job: Job = {"typed": typed, "evaluations": MOST_EVALUATIONS, "symbols": SYMBOLS}
        done = self.runner.run(job | {"outside": False}, files)
        (trace,) = read_traces([split_rows("0" * 81, 9)], SYMBOLS, done.events, done.ending, "")
        inquiry = Inquiry(misstep, SearchTree(trace, RULES), self.runner.submission, bool)
        cause = causes.in_the_dialogue(inquiry, typed) if inquiry.run else None
        if cause is None:
            return told
        facts = map(self._as_written, [*misstep.facts, *cause.facts])
        finding = replace(told, evidence=self.words.tell(facts, RULES, cause.place))
        self.locate(finding, cause.place)
        return finding

    def progress(self) -> Progress:
        """Return how each step of the program and of its search went."""
        wanted = [
            Step(
                "reads",
                steps.in_some_run(lambda run: run.trace.began),
                steps.one_of(dialogue.FILE_NOT_READ),
            ),
            Step(
                "prints",
                steps.in_some_run(_prints_a_grid),
                steps.one_of(),
            ),
            Step(
                "validates",
                _validates,
                steps.one_of(dialogue.GOOD_PUZZLE_REFUSED, dialogue.BAD_PUZZLE_PASSED),
            ),
            *steps.search_steps(RULES),
        ]
        return progress_of(
            self, STEP_PUZZLES, wanted, lambda runner: ProgramDiagnoser(runner, self.words)
        )


def _where_it_showed(violation: Violation) -> Cause | None:
    """The question that follows a wrong reply has no part in that reply."""
    is_of_a_reply = violation.id in (
        dialogue.NO_ANSWER,
        dialogue.OTHER_WORDS,
        dialogue.BAD_PUZZLE_PASSED,
    )
    return Cause(violation.place) if isinstance(violation, Misstep) and not is_of_a_reply else None


def _what_to_record(violation: Violation) -> Job:
    """The calls outside the search can be very many, so only those that matter are recorded."""
    if violation.id == dialogue.BAD_PUZZLE_PASSED:
        return {"outside": True, "idle": MOST_EVALUATIONS}  # no more could be kept
    if isinstance(violation, Misstep) and violation.step:
        return {"afterwards": True}
    return {
        "outside": isinstance(violation, Misstep) or "is_before_the_search" in violation.details
    }


def _prints_a_grid(judgment: Judgment) -> bool:
    assert isinstance(judgment, ProgramJudgment)
    return replies.shown_grid(judgment.run.values, judgment.run.reply) is not None


def _validates(judgments: Sequence[Judgment]) -> bool:
    bad = [one for one in judgments if "".join(one.trace.start) in _REPEATING]
    return bool(bad) and all(one.is_right for one in bad)
