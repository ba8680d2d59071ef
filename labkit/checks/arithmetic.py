"""How a mark comes about, as rows that add up to it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from labkit.checks.results import SLIP, UNSEEN_SHARE, Mend, Outcome, Result
from labkit.course.table import Table
from labkit.diagnosis import steps
from labkit.lab import find_lab
from labkit.text import counted

MOST_LISTED = 3  # checks that fail for one reason; more are one row
ORDINALS = ("first", "second", "third")


class Row(NamedTuple):
    """Points that are given, or taken off if they are negative."""

    words: str
    points: float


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
        rows.append(
            Row(_why_capped(result, table) if excess > 0 else "No mark is below 0", -excess)
        )
    return rows


def as_text(rows: Sequence[Row]) -> str:
    """Return rows as a column of figures."""
    width = max(len(row.words) for row in rows)
    return "\n".join(f"    {row.words:<{width}}  {round(row.points, 2) + 0:>6g}" for row in rows)


def _mended(mend: Mend, table: Table, set_by_hand: Collection[str]) -> list[Row]:
    first, *rest = arithmetic(mend.result, table, set_by_hand)
    changed = f"With the {'change' if len(mend.changes) == 1 else 'changes'} above"
    words = f"{changed}: {first.words[0].lower()}{first.words[1:]}"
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
    lost: dict[str, list[Outcome]] = {}
    for check in scored:
        if earned[check] < round(table.points[check], 2):
            outcome = outcomes.get(check, Outcome(check, check))
            reason = "Set by your instructor" if check in set_by_hand else _reason(result, outcome)
            lost.setdefault(reason, []).append(outcome)
    for reason, group in lost.items():
        losses = [earned[one.check] - table.points[one.check] for one in group]
        is_alone = len(group) <= MOST_LISTED and all(
            one.failure and one.failure.reached for one in group
        )
        if is_alone or reason in ("Failed", "Set by your instructor"):
            label = reason if reason == "Set by your instructor" else "Failed"
            rows += [
                Row(f"{label}: {one.title}", loss) for one, loss in zip(group, losses, strict=True)
            ]
        else:
            rows.append(Row(f"{counted(len(group), 'check')} {reason}", sum(losses)))
    for check in table.extra & earned.keys():
        if earned[check]:
            rows.append(Row(f"Extra credit: {outcomes[check].title}", earned[check]))
    return rows


def _reason(result: Result, outcome: Outcome) -> str:
    """Return the words for all the checks that fail as this one does."""
    if outcome.failure is None:
        return "that did not run"
    if outcome.failure.root == "no search":
        return "of design, which count in full once there is a search"
    for ordinal, finding in zip(ORDINALS, result.findings, strict=False):
        if outcome.check in finding.checks:
            if result.search == steps.NO_SEARCH:
                return "that it does not pass yet"
            return (
                "failed as shown above"
                if len(result.findings) == 1
                else f"failed as in the {ordinal} finding"
            )
    return "Failed"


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
    rows = [Row(f"Partial credit: {len(result.progress)} steps, at {round(each, 2):g} each", room)]
    if design := result.design_points(table):
        rows.append(Row("Your design", design))
    for step, state in result.progress.items():
        if state == steps.FAILS:
            rows.append(Row(f"Step that fails: {wording.step(step)}", -each))
    if unseen := list(result.progress.values()).count(steps.NOT_SEEN):
        words = f"{counted(unseen, 'step')} that no run showed"
        if result.search == steps.NO_SEARCH:
            rows.append(Row(words, -each * unseen))
        else:
            rows.append(Row(f"{words}, at half credit", -each * unseen * (1 - UNSEEN_SHARE)))
    return rows


def _why_capped(result: Result, table: Table) -> str:
    most = f"at most {result.score(table):g}"
    if result.fails_lab and result.score(table) == result.failing_cap(table):
        return f"This design fails the lab, so it gets {most}"
    if result.search == steps.NO_SEARCH:
        return f"A program with no backtracking search gets {most}"
    return f"A search that never goes back to try another value gets {most}"
