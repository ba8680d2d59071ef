"""How far a program has come: its runs on small fixed puzzles, read as steps."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile

from labkit.diagnosis import steps
from labkit.diagnosis import violation as ids
from labkit.diagnosis.causes.cause import Cause
from labkit.diagnosis.causes.objection import whole_condition
from labkit.diagnosis.diagnoser import Diagnoser, Rows
from labkit.diagnosis.judgment import Judgment
from labkit.diagnosis.recursion import recursions
from labkit.diagnosis.search_kind import kind_of_search
from labkit.diagnosis.steps import Step
from labkit.diagnosis.violation import Violation
from labkit.running.outline import outline_of
from labkit.running.process import RUNAWAYS
from labkit.running.runs import Runner
from labkit.running.sources import parse
from labkit.running.submission import Submission

Puzzle = tuple[Rows, Rows | None]  # with its answer, if it has one


@dataclass(frozen=True)
class Progress:
    """How each step went, by its id, and what kind of search that makes."""

    steps: dict[str, str]
    search: str
    is_unfinished: bool = False  # a whole part of the program is not written yet


def progress_of(
    diagnoser: Diagnoser,
    puzzles: Sequence[Puzzle],
    wanted: Sequence[Step],
    for_a_variant: Callable[[Runner], Diagnoser],
) -> Progress:
    """Run a program on some puzzles. What its first mistake hides is looked for in a trial."""
    try:
        outline_of(diagnoser.runner.submission)
    except SyntaxError:
        return Progress({step.id: steps.NOT_SEEN for step in wanted}, steps.NOT_RUN)
    runs = _judgments(diagnoser, puzzles, most_hangs=2)
    states = {step.id: step.state(runs) for step in wanted}
    states |= _broken_on_another_puzzle(diagnoser, wanted, states)
    trials: list[Judgment] = []
    for violation, cause in diagnoser.causes[:1] if steps.NOT_SEEN in states.values() else ():
        for submission in _past_the_mistake(diagnoser.runner.submission, violation, cause):
            changed = for_a_variant(diagnoser.runner.variant(submission))
            trials = _judgments(changed, puzzles, most_hangs=1)
            for step in wanted:
                is_open = states[step.id] != steps.WORKS and not step.is_broken_by(violation)
                if is_open and step.state(trials) == steps.WORKS:
                    states[step.id] = steps.HIDDEN
            is_past_it = all(not run.violation(violation.id) for run in trials if run.solvable)
            if any(run.tree.nodes[2:] for run in trials) and (is_past_it or not cause.test):
                break
    written = recursions(diagnoser.runner.submission, diagnoser.runner.lab.function)
    search = kind_of_search(diagnoser, written, runs, trials)
    if search == steps.NO_SEARCH:  # which gives up for want of a guess, and for no fault of a step
        answered = [run for run in runs if not run.violation(ids.GAVE_UP)]
        states |= {step.id: step.state(answered) for step in wanted if step.id == "keeps"}
        ended = [run for run in runs if not run.trace.ending]  # the others may yet have come back
        states |= {step.id: step.state(ended) for step in wanted if step.id == steps.GOES_BACK}
        states |= _shown_only_by_luck(runs, states, bool(written))
        states |= _shown_only_with_another_rule(runs, states)
        states |= _refused_by_the_board(runs, states)
        states |= _filled_out_of_sight(runs, states)
        return Progress(states | _shown_only_on_some(runs, states), search)
    if all(run.trace.truthy == run.solvable and not run.trace.ending for run in runs):
        states |= _worked_out_of_sight(runs, states)
    return Progress(states | _failed_as_a_consequence(diagnoser, wanted, states), search)


def _broken_on_another_puzzle(
    diagnoser: Diagnoser, wanted: Sequence[Step], states: dict[str, str]
) -> dict[str, str]:
    """A step that a finding is about does not work, though the steps' own puzzles missed that.

    If another step fails, this one may only follow from it.
    """
    state = steps.NOT_SEEN if steps.FAILS in states.values() else steps.FAILS
    told = [violation for violation, _ in diagnoser.causes]
    working = [step for step in wanted if states[step.id] == steps.WORKS]
    return {step.id: state for step in working if any(map(step.is_broken_by, told))}


def _shown_only_by_luck(
    runs: list[Judgment], states: dict[str, str], recurses: bool
) -> dict[str, str]:
    """One that keeps no rule, or a loop that fails the simplest puzzles, is right by chance."""
    of_the_rules = {states[step] for step in states if step.startswith("rule ")}
    keeps_no_rule = steps.FAILS in of_the_rules and steps.WORKS not in of_the_rules
    is_a_guess = not recurses and not all(run.is_right for run in _simplest(runs))
    if not (keeps_no_rule or is_a_guess):
        return {}
    by_the_rules = [step for step in states if step.split()[0] in ("keeps", "rule", "succeeds")]
    return {step: steps.NOT_SEEN for step in by_the_rules if states[step] == steps.WORKS}


def _shown_only_with_another_rule(runs: list[Judgment], states: dict[str, str]) -> dict[str, str]:
    """One is not told that it keeps a rule, if a test of another rule would have done the same."""
    kept = [step for step in states if step.startswith("rule ") and states[step] == steps.WORKS]
    return {
        step: steps.HIDDEN
        for step in kept
        if not any(steps.turns_back_for_one_rule(run, step.removeprefix("rule ")) for run in runs)
    }


def _refused_by_the_board(runs: list[Judgment], states: dict[str, str]) -> dict[str, str]:
    """One that the board stopped may have written to a given, so is not told that it places."""
    was_refused = any(run.trace.ending and run.trace.ending.error == "BoardError" for run in runs)
    return {"places": steps.HIDDEN} if states["places"] == steps.WORKS and was_refused else {}


def _filled_out_of_sight(runs: list[Judgment], states: dict[str, str]) -> dict[str, str]:
    """One that answers the simplest puzzle has filled it in, though no write could be watched."""
    is_answered = any(run.is_right and not run.trace.writes for run in _simplest(runs)[:1])
    unseen = [step for step in ("places", "fills") if states[step] == steps.NOT_SEEN]
    return dict.fromkeys(unseen, steps.HIDDEN) if is_answered else {}


def _shown_only_on_some(runs: list[Judgment], states: dict[str, str]) -> dict[str, str]:
    """One that filled a grid, but left out cells of another, is not told that it reaches all."""
    fills_all = all(any(map(run.tree.rules.is_full, run.trace.grids())) for run in _simplest(runs))
    return {"fills": steps.HIDDEN} if states["fills"] == steps.WORKS and not fills_all else {}


def _simplest(runs: list[Judgment]) -> list[Judgment]:
    """Return the runs on puzzles in which no search meets a dead end."""
    solvable = [run for run in runs if run.solvable]
    return solvable[: len(solvable) // 2]


def _worked_out_of_sight(runs: list[Judgment], states: dict[str, str]) -> dict[str, str]:
    """A program whose every verdict is right, with no write to the grid, has searched another."""
    if any(run.trace.writes for run in runs):
        return {}
    return {step: steps.HIDDEN for step, state in states.items() if state == steps.NOT_SEEN}


def _failed_as_a_consequence(
    diagnoser: Diagnoser, wanted: Sequence[Step], states: dict[str, str]
) -> dict[str, str]:
    """One mistake may break several steps of a search. Each line that was blamed costs one."""
    first_at = {cause.place: violation for violation, cause in reversed(diagnoser.causes)}
    of_the_search = dropwhile(lambda step: step.id != "places", wanted)
    failing = [step for step in of_the_search if states[step.id] == steps.FAILS]
    charged = [step for step in failing if any(map(step.is_broken_by, first_at.values()))]
    charged = charged or failing[: len(first_at)]
    if [step.id for step in charged] == ["succeeds"]:  # which comes too late to break a rule
        charged += [step for step in failing if step.id.startswith("rule ")]
    return {step.id: steps.NOT_SEEN for step in failing if charged and step not in charged}


def _judgments(diagnoser: Diagnoser, puzzles: Sequence[Puzzle], most_hangs: int) -> list[Judgment]:
    """A search that hangs on good puzzles may still refuse those whose givens break a rule."""
    found: list[Judgment] = []
    hangs: Counter[bool] = Counter()
    for rows, answer in puzzles:
        is_broken = any(diagnoser.runner.lab.rules(len(rows)).all_breaches("".join(rows)))
        if hangs[is_broken] < most_hangs:
            found.append(diagnoser.glance(rows, answer))
            hangs[is_broken] += _has_hung(found[-1])
    return found


def _has_hung(run: Judgment) -> bool:
    ending = run.trace.ending
    return ending is not None and ending.kind in RUNAWAYS and not ending.is_endless


def _past_the_mistake(
    submission: Submission, violation: Violation, cause: Cause
) -> Iterator[Submission]:
    """Yield copies in which the test that stopped the search is gone, or a crash is a verdict."""
    file = cause.test.seen.file if cause.test else cause.place.file
    if cause.test:
        for value in dict.fromkeys([cause.test, whole_condition(cause.test)]):
            tree = parse(submission.files[file], file)
            test = list(ast.walk(tree))[value.seen.node]
            yield _with(submission, file, _Replacing(test, not value.truth).visit(tree))
    elif violation.id == ids.CRASHED and cause.call and cause.call.parent:
        for verdict in (True, False):
            tree = parse(submission.files[file], file)
            for node in ast.walk(tree):
                if isinstance(node, ast.FunctionDef) and node.lineno == cause.call.defined.line:
                    rescue = ast.parse(f"try: pass\nexcept Exception: return {verdict}").body[0]
                    assert isinstance(rescue, ast.Try)
                    rescue.body, node.body = node.body, [rescue]
            yield _with(submission, file, tree)


class _Replacing(ast.NodeTransformer):
    def __init__(self, test: ast.AST, truth: bool) -> None:
        self._test = test
        self._truth = truth

    def visit(self, node: ast.AST) -> ast.AST:
        return ast.Constant(self._truth) if node is self._test else self.generic_visit(node)


def _with(submission: Submission, file: str, tree: ast.AST) -> Submission:
    return replace(submission, files=submission.files | {file: ast.unparse(tree).encode()})
