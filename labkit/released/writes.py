"""Readings of a solver's writes that the kit's own checks no longer use."""

from collections.abc import Iterator
from itertools import islice

from labkit.labs.three_in_a_row.rows import broken_rules, rules
from labkit.released.search import habits
from labkit.running.trace import Trace, split_rows


def boards_along(run: Trace) -> Iterator[list[str]]:
    return islice(run.grids(), 1, None)


def solution_passed(run: Trace) -> list[str] | None:
    full = (split_rows("".join(cells), len(run.start)) for cells in run.grids() if "-" not in cells)
    return next((rows for rows in full if not broken_rules(rows)), None)


def rule_passed_over(run: Trace) -> str:
    return _words(next(habits.placements_in_vain(run, rules(len(run.start))), None))


def rule_searched_past(run: Trace) -> str:
    return _words(habits.searched_past(run, rules(len(run.start))))


def first_left_behind(run: Trace) -> int | None:
    found = habits.left_behind(run)
    return found.cell if found else None


def backtracked(run: Trace) -> bool:
    return habits.backtracked(run)


def _words(found: habits.InVain | None) -> str:
    if found is None:
        return ""
    rule = "three alike" if found.breach.rule == "three" else "too many of one color"
    return f"{rule} in a {found.breach.unit.kind}"
