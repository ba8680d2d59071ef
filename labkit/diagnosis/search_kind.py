"""What kind of search a program has. Its runs decide that where they can, and else its text."""

from labkit.diagnosis import steps
from labkit.diagnosis import violation as ids
from labkit.diagnosis.diagnoser import Diagnoser
from labkit.diagnosis.judgment import Judgment
from labkit.diagnosis.recursion import Recursion, has_a_loop_that_steps_back, has_a_loop_that_undoes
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
    is_written_in_full = any(one.has_an_undo and one.could_try_another_value for one in written)
    if not (has_backtracked or is_written_in_full) and _recurses_but_not_from_a_placement(runs):
        return steps.NO_SEARCH
    only_starts_afresh = not (has_backtracked or written) and any(map(steps.undoes, runs))
    if solves_all and not only_starts_afresh:
        return steps.BACKTRACKS if has_backtracked else steps.UNSEEN_SEARCH

    if not written:
        return _kind_of_loop(diagnoser, runs, trials)
    if not has_backtracked and not any(one.could_backtrack for one in written):
        return steps.NO_SEARCH
    has_an_undo = any(one.has_an_undo for one in written) or any(map(_empties_a_dead_end, runs))
    if _searches_only_a_part(diagnoser, runs):
        return steps.PIECE_BY_PIECE if has_backtracked or has_an_undo else steps.NO_SEARCH
    if _tests_with_a_stub(diagnoser):
        return steps.STUB_FOR_A_TEST
    only_writes_over = not (has_an_undo or any(one.could_backtrack for one in written))
    if has_backtracked and not only_writes_over:
        return steps.BACKTRACKS
    if is_written_in_full and _crashes_before_it_places(diagnoser, runs):
        return steps.CRASHES_FIRST
    return steps.NEVER_GOES_BACK if has_an_undo else steps.NO_UNDO


def _empties_a_dead_end(run: Judgment) -> bool:
    """Return whether it emptied a cell from which it had gone on."""
    ends = (node.ended for node in run.tree.nodes if node.children and node.ended)
    return any(run.trace.writes[step - 1][1] == run.trace.empty for step in ends)


def _crashes_before_it_places(diagnoser: Diagnoser, runs: list[Judgment]) -> bool:
    """Return whether a program has a write to the lab's board, but a crash always comes first."""
    definitions = outline_of(diagnoser.runner.submission).definitions
    has_a_write = any("setCell" in one.mentions for one in definitions)
    crashes = any(run.violation(ids.CRASHED) for run in runs)
    return has_a_write and crashes and not any(run.trace.writes for run in runs)


def _recurses_but_not_from_a_placement(runs: list[Judgment]) -> bool:
    watched = [run.tree for run in runs if run.tree.search_calls and run.tree.nodes[2:]]
    nodes = [node for tree in watched for node in tree.nodes]
    return bool(watched) and not any(node.call and node.children for node in nodes)


def _kind_of_loop(diagnoser: Diagnoser, runs: list[Judgment], trials: list[Judgment]) -> str:
    """Return the kind for a program with no recursion, which may know of only the last cell."""
    if any(steps.backtracks(run, cells=2) for run in runs + trials):
        return steps.BACKTRACKS
    runner = diagnoser.runner
    outline, function = outline_of(runner.submission), runner.lab.function
    if not has_a_loop_that_steps_back(outline, function):
        return steps.NO_SEARCH
    if has_a_loop_that_undoes(outline, function, runner.lab.symbols[0]):
        return steps.NEVER_GOES_BACK
    nodes = [node for run in runs for node in run.tree.nodes]
    if not nodes and any(run.violation(ids.CRASHED) for run in runs):  # so it had no chance
        return steps.NEVER_GOES_BACK
    has_emptied = any(run.trace.placements < len(run.trace.writes) for run in runs)
    has_stepped_back = has_emptied or any(node.children and node.ended for node in nodes)
    had_no_chance = bool(nodes) and not any(node.children for node in nodes)
    return steps.SHORT_LOOP if has_stepped_back or had_no_chance else steps.NO_SEARCH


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
