"""The likely cause of a three-in-a-row failure, where the evidence shows one. Otherwise ""."""

import re
from collections.abc import Callable

from labkit.checks import writes
from labkit.rows import broken_rules, has_equal_lines
from labkit.running.runner import BoardRun

NOT_RESET = "a cell is not set back to '-' after both colors fail."
RETURNS_NONE = "a way through findSolution ends without returning True or False."
FIXED_SIZE = "the size is fixed at 6 somewhere: 6x6 boards work. Use board.size."
NO_BACKTRACKING = "it never goes back to try the other color in an earlier cell."
GLOBAL_STATE = "a global variable or a default argument keeps a value from the board before."
COPY = "it searches on a copy. Place and take back colors on the board that you were given."


def cause_of(run: BoardRun, solvable: bool, solves: Callable[[int], bool]) -> str:
    """Return the cause of a crash, a runaway or a wrong answer.

    `solves(size)` tries the solver on an easy board whose answer has no equal lines.
    """
    if run.ending and run.ending.kind not in ("error", "placements"):
        return ""
    message = run.ending.message if run.ending else ""
    if message.startswith("RecursionError"):
        return "the recursion does not move on: each call must work on a new empty cell."
    if re.match(r"BoardError: \w+ -\d+ is outside", message):
        return "an index goes below 0. Stop at the edge of the board."
    if len(run.start) != 6 and solves(6) and not solves(4) and not solves(8):
        return FIXED_SIZE
    if given := re.match(r"BoardError: setCell\((\d+), (\d+),", message):
        return _cause_of_changed_given(run, int(given[1]), int(given[2]))
    if message:
        return ""
    if run.truthy:
        return _cause_of_true(run, solvable)
    if run.answer == "None" and not broken_rules(run.rows):
        return RETURNS_NONE
    if solution := writes.solution_passed(run):
        if has_equal_lines(solution) and solves(len(solution)):
            return "it turns down a solution with two equal lines, which this puzzle allows."
        return (
            "it had a solution on the board and did not return True. Either the recursive "
            "call's result is ignored, or the check of a full board is too strict."
        )
    return cause_of_effort(run) if run.ending else _cause_of_false(run)


def cause_of_effort(run: BoardRun) -> str:
    """Return why a search took too many placements."""
    if rule := writes.rule_passed_over(run):
        return (
            f"it carries on after placing {rule}. "
            "Check the row and column after each placement, not only the full board."
        )
    return ""


def cause_of_accepting(runs: list[BoardRun]) -> str:
    """Return why some wrong full boards were accepted, from which of them were."""
    faults = [(broken_rules(run.start)[0], run.truthy) for run in runs if not run.ending]
    accepted = [fault for fault, truthy in faults if truthy]
    rejected = [fault for fault, truthy in faults if not truthy]
    if not rejected:
        return "a full board is taken as solved without being checked."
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


def _cause_of_changed_given(run: BoardRun, row: int, column: int) -> str:
    if "".join(run.rows).find("-") == column * len(run.rows) + row:
        return "row and column are mixed up: the next empty cell is at the mirrored place."
    return "it writes to a given. Only cells that began empty may change."


def _cause_of_true(run: BoardRun, solvable: bool) -> str:
    if not run.writes and "-" in "".join(run.start):
        return ""
    if writes.first_left_behind(run) is not None:
        return NOT_RESET
    if "-" in "".join(run.rows):
        if not writes.backtracked(run):
            return "it returns True although a dead end left cells empty, instead of backtracking."
        return "it returns True whether or not the recursive call did."
    if rule := writes.rule_passed_over(run):
        return f"nothing stops {rule}, neither after a placement nor on the full board."
    return "" if solvable else "a full board is taken as solved without a check of every line."


def _cause_of_false(run: BoardRun) -> str:
    cells = "".join(run.start)
    first_given = len(cells) - len(cells.lstrip("-"))
    if writes.first_left_behind(run) is not None:
        return NOT_RESET
    reached = max((index for index, _ in run.writes), default=-1)
    if reached == first_given - 1 and cells.strip("-") and "-" in cells:
        return "it gets no further than the first given. A given is to be passed over."
    if run.writes and not writes.backtracked(run) and run.rows != run.start:
        return NO_BACKTRACKING
    return ""
