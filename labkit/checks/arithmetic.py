"""How a mark comes about, as rows that add up to it."""

import math
import textwrap
from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from labkit.checks.results import NO_SEARCH_YET, SLIP, Mend, Outcome, Result
from labkit.course.table import Table
from labkit.diagnosis import steps
from labkit.lab import find_lab
from labkit.text import counted, uncapitalized

MOST_LISTED = 4  # checks that fail for one reason; more are one row
WIDTH = 88  # of the list under a row
CAPPED = {
    steps.NO_SEARCH: "A program with no backtracking search",
    steps.NOT_RECURSIVE: "A search that is not recursive",
    steps.NO_UNDO: "An unfinished search",
    steps.STUB_FOR_A_TEST: "An unfinished search",
    steps.PIECE_BY_PIECE: "A search that solves each piece by itself",
    steps.SHORT_LOOP: "An unfinished search",
    steps.NO_ANSWERS: "A search that fails each of the lab's first three checks",
    steps.NEVER_GOES_BACK: "A search that is not seen to undo a dead end and try again",
}


class Row(NamedTuple):
    """Points that are given, or taken off if they are negative."""

    words: str
    points: float
    parts: Sequence[str] = ()  # the checks or steps that it stands for, if several


class _Why(Enum):
    """Why a check lost points."""

    SET_BY_HAND = auto()
    NOT_RUN = auto()
    DESIGN_AWAITS_A_SEARCH = auto()
    NO_DESIGN_YET = auto()
    NOT_REACHED = auto()  # it failed before it came to what its title says
    FINDING = auto()
    UNEXPLAINED = auto()


_SHARED_WORDS = {
    _Why.NOT_RUN: "that did not run",
    _Why.DESIGN_AWAITS_A_SEARCH: "of design, worth half at most until it backtracks by recursion",
    _Why.NO_DESIGN_YET: "of design, with no search and no class at work yet",
    _Why.NOT_REACHED: "not passed: each counts only if the rest of its run is right",
    _Why.FINDING: "failed",
}


def arithmetic(result: Result, table: Table, set_by_hand: Collection[str] = ()) -> list[Row]:
    """Return the rows for the figure that counts. `set_by_hand` names checks that were changed."""
    if result.mend and result.is_mended(table):
        rows = _mended(result.mend, table, set_by_hand)
    elif result.figures(table).get("steps", 0) > result.checks_score(table):
        rows = _by_steps(result, table)
    else:
        rows = _by_checks(result, table, set_by_hand)
    excess = round(sum(row.points for row in rows) - result.score(table), 2)
    if abs(excess) > 0.005 * len(rows):  # more than rounding
        why = _why_capped(result, table) if excess > 0 else "No mark is below 0"
        rows.append(Row(why, -excess))
    return rows


def as_text(rows: Sequence[Row]) -> str:
    """Return rows as a column of figures."""
    width = max(len(row.words) for row in rows)
    lines = []
    for row in rows:
        lines.append(f"    {row.words:<{width}}  {round(row.points, 2) + 0:>6g}")
        lines += [f"        {line}" for line in textwrap.wrap("; ".join(row.parts), WIDTH)]
    return "\n".join(lines)


def _mended(mend: Mend, table: Table, set_by_hand: Collection[str]) -> list[Row]:
    first, *rest = arithmetic(mend.result, table, set_by_hand)
    changed = f"With the {'change' if len(mend.changes) == 1 else 'changes'} above"
    words = f"{changed}, start from {uncapitalized(first.words)}"
    rows = [
        Row(words if rest else f"{changed}, your program passes every check", first.points),
        *rest,
    ]
    for change in mend.changes:
        what = "A slip" if change.size == SLIP else "A change to the logic"
        rows.append(Row(f"{what}, at {change.file}:{change.line}", -change.cost(table)))
    return rows


def _by_checks(result: Result, table: Table, set_by_hand: Collection[str]) -> list[Row]:
    earned = result.points(table)
    outcomes = {outcome.check: outcome for outcome in result.outcomes}
    scored = [check for check in table.points if not table.is_optional(check)]
    rows = [Row(f"All {counted(len(scored), 'check')}", table.checks_total)]
    lost: dict[_Why, list[Outcome]] = {}
    for check in scored:
        if earned[check] < round(table.points[check], 2):
            outcome = outcomes.get(check, Outcome(check, check))
            reason = _Why.SET_BY_HAND if check in set_by_hand else _reason(result, outcome)
            lost.setdefault(reason, []).append(outcome)
    for reason, group in lost.items():
        losses = [earned[one.check] - table.points[one.check] for one in group]
        rows += _rows_of_losses(reason, group, losses)
    for check in table.extra & earned.keys():
        if earned[check]:
            rows.append(Row(f"Extra credit: {outcomes[check].title}", earned[check]))
    return rows


def _reason(result: Result, outcome: Outcome) -> _Why:
    """Return why a check failed."""
    if outcome.failure is None:
        return _Why.NOT_RUN
    if outcome.failure.root == NO_SEARCH_YET:
        return _Why.DESIGN_AWAITS_A_SEARCH if outcome.failure.keeps else _Why.NO_DESIGN_YET
    if not any(outcome.check in finding.checks for finding in result.findings):
        return _Why.UNEXPLAINED
    return _Why.FINDING if outcome.failure.reached else _Why.NOT_REACHED


def _rows_of_losses(reason: _Why, group: list[Outcome], losses: list[float]) -> list[Row]:
    """Return a row for each of the checks that lost points for one reason, or one for them all."""
    pairs, are_few = zip(group, losses, strict=True), len(group) <= MOST_LISTED
    if reason is _Why.SET_BY_HAND:
        return [Row(f"Set by your instructor: {one.title}", loss) for one, loss in pairs]
    if reason is _Why.UNEXPLAINED or (reason is _Why.FINDING and are_few):
        return [Row(f"{_how_it_failed(one)}: {one.title}", loss) for one, loss in pairs]
    words = f"{counted(len(group), 'check')} {_SHARED_WORDS[reason]}"
    are_named = reason is _Why.FINDING or (reason is _Why.NOT_REACHED and are_few)
    return [Row(words, sum(losses), [uncapitalized(one.title) for one in group if are_named])]


def _how_it_failed(outcome: Outcome) -> str:
    return "Partly failed" if outcome.failure and outcome.failure.keeps else "Failed"


def _by_steps(result: Result, table: Table) -> list[Row]:
    if not result.progress:  # a lab whose steps are only yes or no
        each = result.steps_ceiling(table) / len(result.steps)
        rows = [
            Row(f"All {counted(len(result.steps), 'step')} of the search", each * len(result.steps))
        ]
        return rows + [
            Row(f"Not seen to work: {step}", -each)
            for step, works in result.steps.items()
            if not works
        ]
    wording, room = find_lab(result.lab).wording, result.points_for_steps(table)
    each = room / len(result.progress)
    rows = [Row(f"Partial credit: {len(result.progress)} steps, at {_roughly(each)} each", room)]
    if design := result.design_beside_the_steps(table):
        rows.append(Row(_design_words(result), design))
    for step, state in result.progress.items():
        if state == steps.FAILS:
            rows.append(Row(f"Failed at least once: {wording.step(step)}", -each))
    unseen = _unseen_steps(result, each)
    return [*rows, *(_evened_out(row, rows) for row in unseen)]


def _roughly(points: float) -> str:
    """Return points in two decimals, and say so if that is not exact."""
    rounded = round(points, 2)
    return f"{rounded:g}" if math.isclose(rounded, points) else f"about {rounded:g}"


def _evened_out(last: Row, others: Sequence[Row]) -> Row:
    """Return a last row that makes up for the others' rounding, so the printed column adds up."""
    total = round(sum(row.points for row in (*others, last)), 2)
    return last._replace(points=total - sum(round(row.points, 2) for row in others))


def _design_words(result: Result) -> str:
    if result.search in (steps.NO_SEARCH, steps.NOT_RECURSIVE):
        return "Half of your design's points, since it does not backtrack by recursion yet"
    if result.is_unfinished:
        return "Half of your design's points, since the program asks one question at most"
    return "Your design"


def _unseen_steps(result: Result, each: float) -> list[Row]:
    """Return the row for the steps that no run showed. With no search, they are yet to be built."""
    unseen = [step for step, state in result.progress.items() if state == steps.NOT_SEEN]
    if not unseen:
        return []
    share, wording = result.unseen_share(), find_lab(result.lab).wording
    is_all_to_do = result.search in (steps.NO_SEARCH, steps.NOT_RUN)
    loss = _roughly(each * (1 - share))
    words = f"{counted(len(unseen), 'step')} not yet shown to work, at {loss} off"
    words += " each" if len(unseen) > 1 else ""
    words += f" ({share:.0%} is kept)" if share else ""
    titles = [] if is_all_to_do else [uncapitalized(wording.step(step)) for step in unseen]
    return [Row(words, -each * len(unseen) * (1 - share), titles)]


def _why_capped(result: Result, table: Table) -> str:
    most = f"at most {result.score(table):g}"
    if result.fails_lab and result.score(table) == result.failing_cap(table):
        return f"This design fails the lab, so it gets {most}"
    return f"{CAPPED.get(result.search, CAPPED[steps.NEVER_GOES_BACK])} gets {most}"
