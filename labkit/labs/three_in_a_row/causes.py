"""The likely cause of a three-in-a-row failure, where the evidence shows one. Otherwise ""."""

import re
from collections.abc import Callable

from labkit.labs.three_in_a_row import writes
from labkit.labs.three_in_a_row.rows import broken_rules, has_equal_lines
from labkit.running.runner import BoardRun

NOT_RESET = "a cell is not set back to '-' after both colors fail."
RETURNS_NONE = "a way through findSolution ends without returning True or False."
FIXED_SIZE = "the size is fixed at 6 somewhere: 6x6 boards work. Use board.size."
NO_BACKTRACKING = "it never goes back to try the other color in an earlier cell."
GLOBAL_STATE = "a global variable or a default argument keeps a value from the board before."
NO_PRUNING = "it carries on past a broken rule. Check the row and column after each placement."
UNCHECKED = "a full board is taken as solved without a check of every line."
MIXED_UP = "row and column are mixed up: it writes at the mirror image of the next empty cell."
COPY = "it searches on a copy, or without setCell. Use setCell on the board that you were given."


def cause_of(run: BoardRun, solvable: bool, solves: Callable[[int], bool]) -> str:
    """Return the cause of a crash, a runaway or a wrong answer.

    `solves(size)` tries the solver on an easy board whose answer has no equal lines.
    """
    if run.ending and run.ending.kind not in ("error", "placements"):
        return ""
    message = run.ending.message if run.ending else ""
    if message.startswith("RecursionError"):
        if run.writes and _mirrors_next_empty(run, run.writes[-1][0]):
            return MIXED_UP
        return "the recursion does not move on: each call must work on a new empty cell."
    if re.match(r"BoardError: \w+ -\d+ is outside", message):
        return "an index goes below 0. Stop at the edge of the board."
    if len(run.start) != 6 and solves(6) and not solves(4) and not solves(8):
        return FIXED_SIZE
    if given := re.match(r"BoardError: setCell\((\d+), (\d+),", message):
        if _mirrors_next_empty(run, int(given[1]) * len(run.start) + int(given[2])):
            return MIXED_UP
        return "it writes to a given. Only cells that began empty may change."
    if message:
        return ""
    if run.truthy:
        return _cause_of_true(run, solvable)
    if run.answer == "None" and not broken_rules(run.rows):
        return RETURNS_NONE
    if solution := writes.solution_passed(run):
        if has_equal_lines(solution) and solves(min(len(solution), 8)):
            return "it turns down a solution with two equal lines, which this puzzle allows."
        if not run.writes:
            return ""
        return (
            "it had a solution on the board and did not return True. Either the recursive "
            "call's result is ignored, or the check of a full board is too strict."
        )
    return cause_of_effort(run) if run.ending else _cause_of_false(run)


def cause_of_effort(run: BoardRun) -> str:
    """Return why a search took too many placements."""
    return NO_PRUNING if writes.rule_passed_over(run) else ""


def cause_of_accepting(runs: list[BoardRun]) -> str:
    """Return why some wrong full boards were accepted, from which of them were."""
    faults = [(broken_rules(run.start)[0], run.truthy) for run in runs if not run.ending]
    accepted = [fault for fault, truthy in faults if truthy]
    rejected = [fault for fault, truthy in faults if not truthy]
    if not rejected:
        return UNCHECKED
    for kind in ("row", "column"):
        if all(fault.kind == kind for fault in accepted) and all(f.kind != kind for f in rejected):
            return f"the check of a full board never looks at the {kind}s."
    for rule, words in (("three", "three alike"), ("count", "the number of each color")):
        if all(fault.rule == rule for fault in accepted) and all(f.rule != rule for f in rejected):
            return f"the check of a full board never looks at {words}."
    places = [
        {max(f.line.find("BBB"), f.line.find("WWW")) for f in side if f.rule == "three"}
        for side in (accepted, rejected)
    ]
    if all(places) and not places[0] & places[1]:
        return "three alike are noticed in only a part of the line."
    return ""


def _mirrors_next_empty(run: BoardRun, index: int) -> bool:
    """Return whether a cell is the first empty one with its row and column swapped."""
    first = "".join(run.rows).find("-")
    row, column = divmod(first, len(run.rows))
    return first >= 0 and row != column and index == column * len(run.rows) + row


def _cause_of_true(run: BoardRun, solvable: bool) -> str:
    if not run.writes and "-" in "".join(run.start):
        return ""
    if writes.first_left_behind(run) is not None:
        return NOT_RESET
    if "-" in "".join(run.rows):
        if not writes.backtracked(run):
            return "it returns True although a dead end left cells empty, instead of backtracking."
        return "it returns True whether or not the recursive call did."
    if writes.rule_passed_over(run):
        return "a broken rule goes unnoticed, both after the placement and on the full board."
    return "" if solvable else UNCHECKED


def _cause_of_false(run: BoardRun) -> str:
    cells = "".join(run.start)
    first_given = len(cells) - len(cells.lstrip("-"))
    if writes.first_left_behind(run) is not None:
        return NOT_RESET
    reached = max((index for index, _ in run.writes), default=-1)
    if run.writes and reached == first_given - 1 and cells.strip("-"):
        return "it gets no further than the first given. A given is to be passed over."
    if run.writes and not writes.backtracked(run) and run.rows != run.start:
        return NO_BACKTRACKING
    return ""
