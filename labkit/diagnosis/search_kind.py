"""What kind of search a program has. Its runs decide that where they can, and else its text."""

from labkit.diagnosis import steps
from labkit.diagnosis import violation as ids
from labkit.diagnosis.diagnoser import Diagnoser
from labkit.diagnosis.judgment import Judgment
from labkit.diagnosis.recursion import Recursion, has_a_loop_that_steps_back
from labkit.diagnosis.tree import SearchTree, calls_itself
from labkit.running.outline import outline_of

MANY_PLACEMENTS = 6  # more than a search makes in one call
FIRST_WRITES = 60  # which show how a search's calls and its placements go together


def kind_of_search(
    diagnoser: Diagnoser, written: list[Recursion], runs: list[Judgment], trials: list[Judgment]
) -> str:
    """Return one of the kinds in `steps`. The trials are runs with a mistake out of the way."""
    has_backtracked = any(map(steps.backtracks, runs + trials))
    solves_all = all(run.is_right for run in runs if run.solvable)
    if not has_backtracked and _recurses_but_not_from_a_placement(runs):
        return steps.NO_SEARCH
    if solves_all:
        return steps.BACKTRACKS if has_backtracked else steps.UNSEEN_SEARCH

    if has_backtracked and not written:  # a loop, which may know of only the last cell
        goes_far_back = any(steps.backtracks(run, cells=2) for run in runs + trials)
        return steps.BACKTRACKS if goes_far_back else steps.NO_SEARCH
    if not written and _loop_had_no_chance(diagnoser, runs):
        return steps.NEVER_GOES_BACK
    if not has_backtracked and _cannot_backtrack(written, runs):
        return steps.NO_SEARCH
    has_an_undo = any(one.has_an_undo for one in written)
    if _searches_only_a_part(diagnoser, runs):
        return steps.PIECE_BY_PIECE if has_backtracked or has_an_undo else steps.NO_SEARCH
    if _tests_with_a_stub(diagnoser):
        return steps.STUB_FOR_A_TEST
    if has_backtracked:
        return steps.BACKTRACKS
    return steps.NEVER_GOES_BACK if has_an_undo else steps.NO_UNDO


def _recurses_but_not_from_a_placement(runs: list[Judgment]) -> bool:
    watched = [run.tree for run in runs if run.tree.search_calls and run.tree.nodes[2:]]
    nodes = [node for tree in watched for node in tree.nodes]
    return bool(watched) and not any(node.call and node.children for node in nodes)


def _loop_had_no_chance(diagnoser: Diagnoser, runs: list[Judgment]) -> bool:
    """Return whether a loop is written to step back, but crashes before it places anything."""
    crashes = any(run.violation(ids.CRASHED) for run in runs)
    if not crashes or any(run.tree.nodes for run in runs):
        return False
    runner = diagnoser.runner
    return has_a_loop_that_steps_back(outline_of(runner.submission), runner.lab.function)


def _cannot_backtrack(written: list[Recursion], runs: list[Judgment]) -> bool:
    if any(run.first and run.first.id == ids.MISSED_VALUE for run in runs):
        return not any(one.could_go_back and one.could_try_another_value for one in written)
    return not any(one.could_go_back for one in written)


def _tests_with_a_stub(diagnoser: Diagnoser) -> bool:
    """Return whether a placement broke a rule since its test is not written yet."""
    return any(violation.breach and cause.is_a_stub for violation, cause in diagnoser.causes)


def _searches_only_a_part(diagnoser: Diagnoser, runs: list[Judgment]) -> bool:
    """Return whether a puzzle that it gets wrong is filled in piece by piece, such as by rows."""
    wrong = [run for run in runs if run.solvable and run.wrong_answer and not run.trace.ending]
    longest = max(wrong, key=lambda run: run.trace.placements, default=None)
    if longest is None or longest.trace.placements < MANY_PLACEMENTS:
        return False
    tree = longest.tree
    if not tree.trace.calls:
        trace = diagnoser.record(diagnoser.runner, tree.trace.start, True, steps=FIRST_WRITES)
        tree = diagnoser.judge(trace).tree
    builds_without_recursing = not tree.search_calls and any(node.children for node in tree.nodes)
    return tree.trace.all_calls and (builds_without_recursing or _starts_anew(tree))


def _starts_anew(tree: SearchTree) -> bool:
    """Return whether the recursion is entered again, on a grid that it has filled in part."""
    entries = [call for call in tree.search_calls if not calls_itself(call)]
    has_filled = [call for call in entries[:-1] if call.truth and call.last_step != call.first_step]
    return len(has_filled) > 1
