"""The one judgment of a program's run on a puzzle: of its reply, and of the search behind that."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from weakref import WeakKeyDictionary

from labkit.diagnosis import obligations as common
from labkit.diagnosis import violation as ids
from labkit.diagnosis.judgment import Judgment
from labkit.diagnosis.recursion import recursions
from labkit.diagnosis.tree import SearchTree
from labkit.diagnosis.violation import Violation
from labkit.labs.sudoku import obligations, replies, tracing
from labkit.labs.sudoku.conversation import Conversation, Reply
from labkit.labs.sudoku.dialogue import GOOD_PUZZLE_REFUSED, SOLUTION_DENIED, Dialogue, Misstep
from labkit.labs.sudoku.puzzles import EVERY_PLACE, PROBE, RULES, first_repeat
from labkit.labs.sudoku.session import Session, case_of
from labkit.labs.sudoku.tracing import Search, SudokuTrace
from labkit.running.outline import Outline, outline_of, own_nodes
from labkit.running.runs import Runner
from labkit.running.trace import Call, Place, split_rows

_IF_WRONG = (
    common.keeps_the_givens,
    common.stops_at_a_solution,
    obligations.opens_a_cell_again,
    common.reaches_the_value_that_fits,
    common.fills_a_cell_before_it_moves_on,
    common.gets_on_with_each_call,
    common.undoes,
    *obligations.DEPARTURES[:-1],
)
_BY_A_WRITE = (ids.CHANGED_GIVEN, ids.ACCEPTED, obligations.NO_CANDIDATE, obligations.SEVERAL_CELLS)
PROBE_PLACEMENTS = 600
_CUT_OFF = ("steps", "placements")


class ProgramJudgment(Judgment):
    """No design need return its answer, so it is the reply that is right or wrong."""

    def __init__(
        self, runner: Runner, run: SudokuTrace, answer: Sequence[str] | None, solvable: bool
    ) -> None:
        searched = _as_the_search_left_it(run, outline_of(runner.submission))
        tree = SearchTree(searched, RULES, run.search)
        super().__init__(tree, answer, solvable, always=(), if_wrong=_IF_WRONG)
        self.run = run
        self._runner = runner

    @cached_property
    def misstep(self) -> Misstep | None:
        """What is wrong with the reply."""
        run, values = self.run, self.run.values
        if run.talk.ending.kind in _CUT_OFF:
            return None
        case = case_of(values, self.solvable)
        said = [run.talk.replies[0], run.reply] if run.began else run.talk.replies[:2]
        session = Session([case], Conversation(said, run.talk.ending))
        dialogue, nothing = Dialogue(self._runner, session), Reply("", None)
        if first_repeat(values) or len("".join(values)) > 81:
            return dialogue.says(case, "invalid", nothing)
        if self.solvable or self.tree.solutions or replies.solves(values, run.reply):
            return dialogue.solves(case)
        return dialogue.says(case, "no solution", nothing)

    @cached_property
    def wrong_answer(self) -> Violation | None:
        if self.run.talk.ending.kind in _CUT_OFF:
            return common.ends(self.trace)
        if self.misstep is None or not self._has_searched_a_good_puzzle():
            return self.misstep
        if self.trace.ending:
            return common.ends(self.trace)
        has_returned = self.tree.outermost is not None and self.tree.outermost.result
        has_a_verdict = has_returned or self.trace.truthy or self._is_denied
        is_the_search = self.trace.writes or (has_a_verdict and self._is_seen_to_place_nothing())
        wrong = common.answers_rightly(self.tree, self.solvable)
        if wrong is None or not is_the_search or self._is_printed_as_filled(wrong):
            return self.misstep
        is_in_doubt = self._may_not_have_given_up(wrong) or self._has_only_done_a_part(wrong)
        return self.misstep if is_in_doubt else wrong

    @property
    def _is_denied(self) -> bool:
        """Whether it said "no solution" of a puzzle that has one."""
        return self.misstep is not None and self.misstep.id == SOLUTION_DENIED

    def _has_only_done_a_part(self, wrong: Violation) -> bool:
        """A recursion's True may be of one row, if the program then says "no solution"."""
        return wrong.id == ids.UNFINISHED and self._is_denied and self._is_known_to_recurse()

    def _may_not_have_given_up(self, wrong: Violation) -> bool:
        """One that told of no failure may have another grid, or have only tried out some digits."""
        root = self.tree.outermost
        is_only_a_test = root is None or root.first_step > 0  # of a digit that its caller wrote
        has_failed = self._is_denied or (root and root.result == "False" and not is_only_a_test)
        has_built = any(node.children for node in self.tree.nodes)
        has_searched = self.trace.writes and (has_built or self._is_known_to_recurse())
        return wrong.id == ids.GAVE_UP and not (has_failed or has_searched)

    def _is_printed_as_filled(self, wrong: Violation) -> bool:
        """A cell that the trace has as open may be filled in a copy, which is the answer."""
        if wrong.id != ids.UNFINISHED or self.run.printed is None:
            return False
        return self.run.printed[wrong.cell or 0] != "0"

    @cached_property
    def violations(self) -> list[Violation]:
        wrong = self.wrong_answer
        if wrong is None and not self.trace.ending:
            return self.departures() if conformity(self._runner).departs else []
        if isinstance(wrong, Misstep):
            return [wrong]
        if self.tree.search_calls[1:] and not self._is_known_to_recurse():
            return [wrong] if wrong else []  # what was watched is only a helper of some loop
        found = [obligation(self.tree, self.answer) for obligation in _IF_WRONG]
        earliest = sorted(filter(None, [*found, wrong]), key=lambda one: one.step)
        return [*filter(None, [self._recurses()]), *map(self._after_its_line, earliest)]

    def _after_its_line(self, violation: Violation) -> Violation:
        """Return a violation as it stood once the line that led to it had made all its writes."""
        writes = self.run.made_with(violation.step)
        if writes is None or violation.id not in _BY_A_WRITE:
            return violation
        step, breach = min(writes.steps[-1], len(self.trace.writes)), violation.breach
        if breach:
            breaches = RULES.all_breaches(self.trace.cells_at(step))
            breach = next((one for one in breaches if one.unit == breach.unit), None)
        details = {**violation.details, "together": writes}
        return replace(violation, step=step, breach=breach or violation.breach, details=details)

    def departures(self) -> list[Violation]:
        """Return the ways in which a search that works is not the lab's, the earliest first."""
        survey = tracing.survey(self._runner)
        if survey.is_whole and survey.depth < 2 and "0" in self.run.values:
            return [self._recurses() or Violation(obligations.NOT_RECURSIVE, 0)]
        if not self.tree.search_calls:
            return []
        first_grid = self.trace.cells_at(self.tree.search_calls[0].first_step)
        if common.keeps_the_givens(self.tree, "") or first_repeat(first_grid):
            return []  # what was watched is not simply the grid
        left = common.undoes(self.tree, "")
        if left and "earlier" in left.details:  # a grid with no solution may be left as it is
            return [left] if self._stores_nothing_after(left) else []
        found = [obligation(self.tree, "") for obligation in obligations.DEPARTURES]
        return sorted(filter(None, [self._recurses(), *found]), key=lambda one: one.step)

    def _has_searched_a_good_puzzle(self) -> bool:
        is_valid = not first_repeat(self.run.values) and len("".join(self.run.values)) == 81
        is_refused = self.misstep and self.misstep.id == GOOD_PUZZLE_REFUSED
        return (
            is_valid and bool(self.tree.search_calls) and not (is_refused and not self.tree.nodes)
        )

    def _is_known_to_recurse(self) -> bool:
        outline = outline_of(self._runner.submission)
        function = outline.function_at(self.run.search)
        return function is not None and outline.may_recurse(function)

    def _is_seen_to_place_nothing(self) -> bool:
        """A search with copies of the grid may have placed digits where none was seen."""
        hands_on_a_copy = any(one.copies for one in recursions(self._runner.submission, ""))
        searches = tracing.survey(self._runner).searches
        has_two_grids = sum(search.place == self.run.search for search in searches) > 1
        definitions = outline_of(self._runner.submission).definitions
        guesses = any("random" in one.mentions for one in definitions)  # at whole grids
        may_have_another = hands_on_a_copy or has_two_grids or guesses
        may_be_unseen = may_have_another and bool(self.tree.search_calls[1:])
        return self._is_known_to_recurse() and not may_be_unseen

    def _recurses(self) -> Violation | None:
        """Find a search that makes all of its placements in one call."""
        survey, calls = tracing.survey(self._runner), self.tree.search_calls
        if len(calls) != 1 or not self.tree.nodes or not self.trace.all_calls:
            return None
        if any(search.changes for search in survey.searches):
            return None
        could_recurse = survey.depth > 1 if survey.is_whole else self._is_known_to_recurse()
        if could_recurse and not self.has_backtracked:
            return None
        cell = self.tree.nodes[0].cell
        return Violation(obligations.NOT_RECURSIVE, 1, 1, cell, call=calls[0].number)

    def _stores_nothing_after(self, left: Violation) -> bool:
        """Return whether a call that left its digit stored nothing at all once that had failed.

        If it did store something, the program may mark its open cells in a way that cannot be seen.
        """
        deeper = self.tree.tips[left.since].call
        call = deeper.parent if deeper else None
        if deeper is None or call is None or deeper.called_at.line not in call.lines:
            return False
        lines = call.lines[call.lines.index(deeper.called_at.line) :]
        ran = [Place(call.defined.file, line) for line in lines]
        later: list[Call] = [child for child in call.children if child.number > deeper.number]
        for helper in later:
            later += helper.children
            ran += [Place(helper.defined.file, line) for line in helper.lines]
        stores = outline_of(self._runner.submission).storing_lines()
        return not any(place.line in stores[place.file] for place in ran)


def _as_the_search_left_it(run: SudokuTrace, outline: Outline) -> SudokuTrace:
    """Return a trace with the search's own answer and ending, in place of the program's."""
    if not run.nodes:
        return run
    root, cells = run.nodes[0], run.cells_at(len(run.writes))
    ending = run.talk.ending
    has_returned = run.returned and not root.yields and ending.kind not in _CUT_OFF
    is_over = has_returned or ending.kind in ("input", "finished", "exit")
    verdict = _verdict_of(root, run, outline)
    is_a_verdict = verdict is not None
    succeeded = "0" not in cells if verdict is None else verdict
    if (
        not is_a_verdict
        and not succeeded
        and replies.shown_grid(run.values, run.reply) == cells != "".join(run.start)
    ):
        succeeded = not replies.says(run.reply, "no solution", run.greeting)
    is_by_an_error = ending.kind == "error" and not root.result and not RULES.is_solution(cells)
    return replace(
        run,
        rows=split_rows(cells, 9),
        answer=root.result,
        truthy=succeeded,
        ending=None if is_over and not is_by_an_error else ending,
    )


def _verdict_of(root: Call, run: SudokuTrace, outline: Outline) -> bool | None:
    """Return whether the search's result says that it succeeded, or None if it does not say."""
    if root.yields or root.result.lstrip("-").isdigit():  # a code, which may mean either
        return None
    if root.result.startswith("("):  # as in `return found, grid`
        return {"(True": True, "(False": False}.get(root.result.partition(",")[0])
    if root.result == "None":
        is_denied = replies.says(run.reply, "no solution", run.greeting)
        return False if is_denied and _returns_a_value(outline, run.search) else None
    return bool(root.truth) if root.truth or root.result == "False" else None


def _returns_a_value(outline: Outline, place: Place) -> bool:
    """Return whether a function is written to return a variable, such as a solved copy."""
    function = outline.function_at(place)
    nodes = own_nodes(function.node) if function else ()
    return any(isinstance(one, ast.Return) and isinstance(one.value, ast.Name) for one in nodes)


@dataclass(frozen=True)
class Conformity:
    """Whether a working search is the lab's, as the probe puzzles show."""

    is_seen: bool  # False if the search could not be watched
    departure: SudokuTrace | None = None  # a run that shows it to depart

    @property
    def departs(self) -> bool:
        return self.departure is not None


_conformities: WeakKeyDictionary[Outline, Conformity] = WeakKeyDictionary()


def conformity(runner: Runner) -> Conformity:
    """Return what the probes show of a program. The runs are made once for the same files."""
    outline = outline_of(runner.submission)
    if outline not in _conformities:
        plain = Runner(runner.lab, runner.submission, runner.limits, runner.sandbox)
        _conformities[outline] = _conformity(plain)
    return _conformities[outline]


def _conformity(runner: Runner) -> Conformity:
    """A program may keep several grids, and recurse through several functions.

    It passes if any of them shows the lab's search.
    """
    survey = tracing.survey(runner)
    if not survey.is_whole:
        return Conformity(is_seen=False)

    def judged(search: Search | None, helpers: bool, cells: str = PROBE) -> ProgramJudgment:
        run = tracing.trace(runner, [cells], PROBE_PLACEMENTS, True, search=search, helpers=helpers)
        return ProgramJudgment(runner, run, None, solvable=cells == PROBE)

    searches = [search for search in survey.searches if search.changes][:4] or survey.searches[:1]
    for search in searches:
        judgment = judged(search, helpers=False)
        grids = {judgment.trace.cells_at(call.first_step) for call in judgment.tree.search_calls}
        is_the_labs = not judgment.departures() and not common.undoes(judgment.tree, "")
        if is_the_labs and len(grids) >= PROBE.count("0"):
            second = judged(search, helpers=False, cells=EVERY_PLACE)
            departs = second.is_right and obligations.recurses_on_candidates_only(second.tree, "")
            return Conformity(True, second.run if departs else None)
    judgment = judged(None, helpers=False)
    if common.undoes(judgment.tree, ""):  # which a helper may have seen to
        judgment = judged(None, helpers=True)
    return Conformity(True, judgment.run) if judgment.departures() else Conformity(is_seen=False)
