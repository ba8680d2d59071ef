"""The runs that a finding takes: shrink the puzzle, judge one run of it, and look for the cause.

The feedback and the replay both call `cause` and `finding`, so they tell the same of a puzzle.
"""

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from labkit.diagnosis import obligations, wording
from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes import blame
from labkit.diagnosis.causes.carried import carried_over
from labkit.diagnosis.causes.cause import Cause, Fact
from labkit.diagnosis.causes.inquiry import Inquiry
from labkit.diagnosis.causes.syntax import parameters
from labkit.diagnosis.causes.values import Value
from labkit.diagnosis.excerpt import excerpt
from labkit.diagnosis.finding import Finding
from labkit.diagnosis.judgment import Judgment
from labkit.diagnosis.shrink import MOST_TRIES, shrunk
from labkit.diagnosis.tree import SearchTree
from labkit.diagnosis.violation import Violation
from labkit.diagnosis.wording import Wording
from labkit.running.messages import Job
from labkit.running.outline import Definition, Outline, name_of, outline_of
from labkit.running.runs import Runner
from labkit.running.trace import MAX_STEPS, Call, Ending, Place, Trace, split_rows

MOST_PLACEMENTS = 2000  # in a run that is only to show a fault again
EVALUATIONS = 12_000  # that are kept of a run: those just before the violation
MOST_EVALUATIONS = 36_000  # for a question about all of a run
EVALUATIONS_IN_ALL = 60_000  # once so many were made, a further finding goes by the calls alone
MOST_WHILE_SHRINKING = 12_000  # writes and calls, in all the runs that make a puzzle smaller
FIRST_STEPS = 600  # of a run that was too long, which most often has gone wrong by then
SPARE_STEPS = 100
EARLY = 120  # writes, within which most violations on a small puzzle come
GLANCE = 300  # writes, which are enough to show each step of the algorithm
Rows = Sequence[str]
Answers = Callable[[Rows], Rows | None]  # gives a solution of a puzzle, if one is known


class Diagnoser:
    """Judges the runs of one program. A lab whose program is more than a search extends this."""

    questions: Mapping[str, blame.Question] = blame.QUESTIONS
    most_placements = MOST_PLACEMENTS
    most_tries = MOST_TRIES  # at making a puzzle smaller

    def __init__(self, runner: Runner, words: Wording) -> None:
        self.runner = runner
        self.words = words
        self.causes: list[tuple[Violation, Cause]] = []  # of the findings so far
        self._judged: dict[object, dict[int, Judgment]] = {}  # by puzzle, then by limit on writes
        self._evaluations_left = EVALUATIONS_IN_ALL
        self._diagnosed: dict[object, Finding | None] = {}  # by the kind of violation

    def record(self, runner: Runner, rows: Rows, calls: bool, steps: int = MAX_STEPS) -> Trace:
        """Return the trace of one run, with `runner` or a variant of it."""
        runner = runner.adding({"shallow": True})
        return runner.lab.trace(runner, rows, self.most_placements, calls, steps=steps)

    def judge(self, trace: Trace, answer: Rows | None = None, solvable: bool = False) -> Judgment:
        """Return the judgment of a run."""
        return Judgment(
            SearchTree(trace, self.runner.lab.rules(len(trace.start))), answer, solvable
        )

    def judged(self, rows: Rows, answer: Rows | None, steps: int = MAX_STEPS) -> Judgment:
        """Return the judgment of a run of at most so many writes. No run is made twice."""
        earlier = self._judged.setdefault(("".join(rows), "".join(answer or ())), {})
        for limit, judgment in earlier.items():
            if limit == steps or len(judgment.trace.writes) < min(limit, steps):
                return judgment
        trace = self.record(self.runner, rows, calls=False, steps=steps)
        earlier[steps] = self.judge(trace, answer)
        return earlier[steps]

    def glance(self, rows: Rows, answer: Rows | None) -> Judgment:
        """Return the judgment of the first few writes of a run."""
        return self.judged(rows, answer, GLANCE)

    def examine(self, rows: Rows, answer: Rows | None) -> tuple[Judgment, Finding | None]:
        """Return the judgment of a run on this very puzzle, and its finding if it has one."""
        return self.explain(rows, self.judge(self.record(self.runner, rows, calls=True), answer))

    def finding_on(self, rows: Rows, answer: Rows | None) -> Finding | None:
        """Return the finding of `examine`, without recording the calls that come long after it."""
        early = self.judge(self.record(self.runner, rows, calls=True, steps=EARLY), answer)
        if len(early.trace.writes) < EARLY:  # so it is the whole run
            return self.explain(rows, early)[1]
        whole = self.judged(rows, answer)
        if whole.first is None:  # it may take the calls to see what is wrong
            is_only_long = whole.trace.ending and not early.first
            return None if is_only_long else self.examine(rows, answer)[1]
        if whole.trace.ending and whole.trace.ending.is_too_deep and not whole.trace.calls:
            return self.examine(rows, answer)[1]  # only its calls show one that is made again
        if early.first and early.first.step <= whole.first.step:
            cause = self.cause(rows, early, early.first)
            return self.finding(early, early.first, cause, later=whole.trace.ending)
        return self.finding(whole, whole.first, self.cause(rows, whole, whole.first))

    def explain(self, rows: Rows, judgment: Judgment) -> tuple[Judgment, Finding | None]:
        """Return the judgment of a run whose calls were recorded, and its finding if it has one."""
        if judgment.first is None:
            return judgment, None
        cause = self.cause(rows, judgment, judgment.first)
        return judgment, self.finding(judgment, judgment.first, cause)

    def cause(self, rows: Rows, judgment: Judgment, violation: Violation) -> Cause | None:
        """Return where to look for the mistake behind a violation."""
        return blame.blame(self.inquiry(rows, judgment, violation), self.questions)

    def diagnose(self, failed: Judgment, violation: Violation, answers: Answers) -> Finding | None:
        """Return the finding on the smallest puzzle that still shows a run's violation.

        Runs that fail in the same way share one finding.
        """
        if violation.id == ids.TOO_LONG:
            failed = self._from_its_beginning(failed)
            violation = failed.first or violation
        breach = violation.breach
        kind = _likeness(failed, violation), breach and (breach.rule, breach.unit.kind)
        if kind not in self._diagnosed:
            self._diagnosed[kind] = self._on_the_smallest_puzzle(failed, violation, answers)
        return self._diagnosed[kind]

    def _on_the_smallest_puzzle(
        self, failed: Judgment, violation: Violation, answers: Answers
    ) -> Finding | None:
        rows: Rows = failed.trace.start
        ending = failed.trace.ending
        is_too_deep = violation.id == ids.CRASHED and ending and ending.is_too_deep
        is_about_length = violation.id in (ids.STOPPED, ids.TOO_LONG, ids.NO_BACKTRACKING)
        smaller = rows if is_too_deep or is_about_length else self._smallest(failed, violation)
        # A smaller puzzle is tried only as far as the violation, and may yet come out right.
        found = self.finding_on(smaller, answers(smaller)) if smaller != rows else None
        return found or self.finding_on(rows, answers(rows))

    def _from_its_beginning(self, failed: Judgment) -> Judgment:
        """Return the judgment of a long run's first steps, if they show a violation."""
        if failed.trace.calls:
            return failed
        early = self.judge(failed.trace.beginning(FIRST_STEPS), failed.answer, failed.solvable)
        return early if early.first else failed

    def _smallest(self, failed: Judgment, violation: Violation) -> Rows:
        size, wanted = len(failed.trace.start), _likeness(failed, violation)
        # A run that went on and on is not waited for again: a smaller one shows it no later.
        steps = 2 * violation.step + SPARE_STEPS if failed.trace.ending else MAX_STEPS
        lengths: list[int] = []

        def still_fails(cells: str) -> bool:
            pairs = zip(cells, failed.answer, strict=False)
            fits = all(given in (failed.trace.empty, right) for given, right in pairs)
            if sum(lengths) > MOST_WHILE_SHRINKING:
                return False
            other = self.judged(split_rows(cells, size), failed.answer if fits else None, steps)
            lengths.append(len(other.trace.writes) + len(other.trace.calls))
            return any(_likeness(other, one) == wanted for one in other.violations)

        start, filler = "".join(failed.trace.start), _filler(failed, violation)
        writes = failed.trace.writes[max(violation.since - 1, 0) : violation.step + 1]
        involved = {*violation.cells, *(cell for cell, _ in writes)}
        likely = "".join(start[at] if at in involved else filler[at] for at in range(size**2))
        if likely != start and failed.trace.empty in likely and still_fails(likely):
            start = likely
        return split_rows(
            shrunk(start, filler, failed.trace.empty, still_fails, self.most_tries), size
        )

    def inquiry(
        self, rows: Rows, judgment: Judgment, violation: Violation, more: Job | None = None
    ) -> Inquiry:
        """Return a violation with the values that led to it. `more` is for the job of that run."""
        tree = self._recorded(rows, judgment, violation, more or {})
        if violation.call is not None and tree is not judgment.tree:
            twin = tree.trace.twin_of(judgment.trace.calls[violation.call])
            if twin and (twin.result or violation.id != ids.DROPPED_RESULT):
                violation = replace(violation, call=twin.number)
            else:  # the run with values did not come so far
                tree = judgment.tree
        gets_further = partial(self._gets_further, rows, judgment)
        return Inquiry(violation, tree, self.runner.submission, gets_further)

    def _recorded(
        self, rows: Rows, judgment: Judgment, violation: Violation, more: Job
    ) -> SearchTree:
        """Run a puzzle again up to its violation, with its values. Else return the judged run."""
        if self._evaluations_left < 0:
            return judgment.tree
        job: Job = {"evaluations": EVALUATIONS}
        if violation.id not in blame.AT_THE_END:
            job["since"] = violation.since - 1
        if violation.id in (ids.STOPPED, ids.ENDLESS_LOOP):
            job["idle"] = EVALUATIONS
        if violation.id == ids.REPEATED_CALL and violation.call is not None:
            job["last_call"] = violation.call
        elif violation.call is not None and not judgment.trace.all_calls:
            return judgment.tree  # its values would be long gone
        runner = self.runner.adding(job | more)
        trace = self.record(runner, rows, calls=True, steps=violation.step + 1)
        self._evaluations_left -= trace.evaluations[-1].number if trace.evaluations else 0
        if not _is_the_same_run(trace, judgment.trace, violation):
            return judgment.tree
        return self.judge(trace).tree

    def _gets_further(self, rows: Rows, judgment: Judgment, test: Value) -> bool:
        """Return whether the search gets nearer the answer if one test comes out the other way."""
        flipping = self.runner.adding({"evaluations": EVALUATIONS, "flip": test.number})
        trial = self.judge(self.record(flipping, rows, calls=False, steps=test.step + 200))
        if judgment.tree.solutions:
            return trial.trace.truthy and not trial.wrong_answer
        before, after = (
            obligations.fullest_right_node(j.tree, judgment.answer) for j in (judgment, trial)
        )
        return len(list(after.path())) > len(list(before.path()))

    def carried_over(self, rows: Rows, after: Callable[[Runner], Trace]) -> Finding:
        """Return the finding for a puzzle that goes wrong only in the run that `after` makes."""
        violation = Violation(ids.CARRIED_OVER, MAX_STEPS)
        recording = self.runner.adding({"evaluations": MOST_EVALUATIONS})
        judgments = [
            self.judge(self.record(recording, rows, calls=True)),
            self.judge(after(recording)),
        ]
        first, second = (
            Inquiry(violation, one.tree, self.runner.submission, lambda test: False)
            for one in judgments
        )
        finding = self.finding(judgments[0], violation, carried_over(first, second))
        finding.step, finding.picture = 0, ""
        return finding

    def facts(self, judgment: Judgment, violation: Violation) -> list[Fact]:
        """Return what a violation is, to be told before its cause."""
        ending = judgment.trace.ending
        happened = self.runner.what_happened(ending).rstrip(".") if ending else ""
        return wording.facts_of(violation, judgment.trace, happened)

    def finding(
        self,
        judgment: Judgment,
        violation: Violation,
        cause: Cause | None,
        later: Ending | None = None,
    ) -> Finding:
        """Return a violation and its cause in words, with the puzzle and the code.

        `later` is how the run ends, if only its beginning was judged.
        """
        trace, rules = judgment.trace, judgment.tree.rules
        if cause is None and violation is judgment.wrong_answer:
            cause = _where_it_ended(trace.ending)
        what_happened = self.facts(judgment, violation)
        facts = [*what_happened, *(cause.facts if cause else ())]
        ending = later or trace.ending
        if ending and ending.kind == "error" and ending.file and violation.id != ids.CRASHED:
            kind = "later too deep" if ending.is_too_deep else "later"
            facts.append(Fact(kind, at=ending.place, error=ending.error))
        evidence = self.words.tell(
            map(self._as_written, facts), rules, cause.place if cause else None
        )
        headline = self.words.headline(_headline_id(violation, trace, ending))
        finding = Finding(headline, evidence, trace.start, id=violation.id)
        finding.step, finding.cells = violation.step, violation.cells
        finding.picture = self.picture(judgment, violation)
        if cause:
            finding.cause_at = len(what_happened)
            self.causes.append((violation, cause))
            finding.reason = self._helper_at_fault(trace, violation, cause)
            call = trace.twin_of(cause.call) if cause.call else None
            finding.call = call.number if call else None
            self.locate(finding, cause.place, cause.related)
        return finding

    def _helper_at_fault(self, trace: Trace, violation: Violation, cause: Cause) -> str:
        """Return what two findings share if one helper lets one rule be broken in both runs."""
        if violation.breach is None:
            return ""
        ran = {call.defined for call in trace.calls}
        for earlier, its_cause in self.causes:
            helper, breach = its_cause.call, earlier.breach
            is_alike = breach is not None and breach.rule == violation.breach.rule
            if is_alike and helper and helper.parent and helper.defined in ran:
                is_all_it_shows = its_cause is cause or not cause.shows_a_mistake
                return f"{helper.defined} {violation.breach.rule}" if is_all_it_shows else ""
        return ""

    def picture(self, judgment: Judgment, violation: Violation) -> str:
        """Return the grid as it was at a violation, with the cells to look at marked."""
        is_of_the_puzzle = violation.id == ids.GAVE_UP and violation.cell is None
        cells = judgment.trace.cells_at(0 if is_of_the_puzzle else violation.step)
        return "\n".join(judgment.tree.rules.draw(cells, violation.cells))

    def _as_written(self, fact: Fact) -> Fact:
        """Return a fact whose call has no `self` among its arguments, and a lambda's own name."""
        call = fact.data.get("call")
        if not isinstance(call, Call):
            return fact
        outline = outline_of(self.runner.submission)
        function = outline.function_at(call.defined)
        if call.function == "<lambda>":
            call = replace(call, function=outline.lambda_names.get(call.defined, call.function))
        elif function and parameters(function.node)[:1] == ["self"]:
            call = replace(call, arguments=call.arguments[1:])
        if function and fact.data.get("line") == call.called_at:
            call = replace(call, arguments=_as_given(call, function, outline))
        return Fact(fact.id, **fact.data | {"call": call})

    def locate(self, finding: Finding, place: Place, related: Sequence[Place] = ()) -> None:
        """Give a finding its place, and the code there and at the related places."""
        if place.file in self.runner.submission.files:
            finding.places = [(place.file, place.line)]
            finding.function, finding.source = excerpt(self.runner.submission, place, related)
            if not any(str(place) in sentence for sentence in finding.evidence):
                finding.evidence.append(self.words.see(place))


def _headline_id(violation: Violation, trace: Trace, ending: Ending | None) -> str:
    """A search that crashed or was stopped after a solution has not given up."""
    went_on = ending and violation.id == ids.GAVE_UP and "solved" in violation.details
    if not (went_on or violation.id == ids.DROPPED_RESULT):
        return violation.id
    return wording.NOT_KEPT if trace.writes[violation.step :] else ids.DROPPED_RESULT


def _is_the_same_run(again: Trace, judged: Trace, violation: Violation) -> bool:
    """Return whether a second run came to a violation as the first did, so its values count."""
    step = violation.step
    if len(again.writes) < step or again.writes[:step] != judged.writes[:step]:
        return False
    ending = again.final_ending
    is_a_crash = violation.id == ids.CRASHED and ending is not None and ending.kind == "error"
    return not is_a_crash or ending == judged.final_ending


def _where_it_ended(ending: Ending | None) -> Cause | None:
    if ending is None or not ending.file:
        return None
    facts = [Fact("recursing", line=ending.place)] if ending.is_too_deep else []
    return Cause(ending.place, facts)


def _as_given(call: Call, function: Definition, outline: Outline) -> list[str]:
    """Return a call's arguments. One that goes by its parameter's name gets the caller's for it."""
    tree, line = outline.trees.get(call.called_at.file), call.called_at.line
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.Call)) if tree else ()
    sites = [one for one in nodes if (one.lineno, name_of(one.func)) == (line, call.function)]
    if len(sites) != 1 or len(sites[0].args) != len(call.arguments):
        return call.arguments
    pairs = zip(call.arguments, sites[0].args, strict=True)
    names = parameters(function.node)
    return [ast.unparse(given) if text in names else text for text, given in pairs]


def _likeness(judgment: Judgment, violation: Violation) -> tuple[object, ...]:
    """Return what is equal for two runs that fail in the same way."""
    ending = judgment.trace.ending
    if ending and violation.id in (ids.CRASHED, ids.ENDLESS_LOOP):
        return violation.id, ending.error, ending.place
    is_among_the_givens = violation.id == ids.ACCEPTED and violation.cell is None
    return violation.id, is_among_the_givens


def _filler(failed: Judgment, violation: Violation) -> str:
    """Return the cells to shrink with: the answer's, or else those that the run itself chose."""
    if violation.id == ids.ACCEPTED:
        return "".join(failed.trace.rows)
    if failed.answer:
        return failed.answer
    legal = {failed.tree.root: 0}
    for node in failed.tree.nodes[:MOST_PLACEMENTS]:
        if node.parent in legal and not node.breaches and not node.leftovers:
            legal[node] = legal[node.parent] + 1
    return failed.tree.cells(max(legal, key=legal.__getitem__))
