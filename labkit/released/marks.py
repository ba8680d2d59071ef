"""The mark in words: which of the three figures counted, and how it came about."""

import re
import textwrap

from labkit.checks.results import Mend, Result
from labkit.course.table import Table
from labkit.text import counted

MOST_DIFF_LINES = 40


def partial_credit(result: Result, table: Table) -> str:
    """Return the mend or the steps that raised the mark, or "" if neither did."""
    if result.mend and result.is_mended(table):
        return _mended(result.mend, table)
    if result.score(table) > result.checks_score(table):
        return f"Partial credit by steps. {_steps(result, table)}"
    return ""


def reckoning(result: Result, table: Table) -> str:
    """Return the lines that lead from the checks to the score, if it may be another."""
    checks, mark = result.checks_score(table), result.score(table)
    if result.mend and result.is_mended(table):
        copy = result.mend.result
        by = "steps" if copy.score(table) > copy.checks_score(table) else "checks"
        rows = [(f"In its place: the mended copy, by its {by}", copy.score(table))]
        for change in result.mend.changes:
            rows.append((f"{change.size} at {change.file}:{change.line}", -change.cost(table)))
    elif mark > checks:
        rows = [("In its place: the steps", mark)]
    elif table.partial_credit and result.status == "graded" and mark < table.checks_total:
        return "The score is the sum of the checks."
    else:
        return ""
    rows.insert(0, ("The sum of the checks", checks))
    return "\n".join(f"{'':6}{words:<68}{round(figure, 2) + 0:>8g}" for words, figure in rows)


def gradescope_entries(result: Result, table: Table, hide: bool) -> list[dict[str, object]]:
    """Return the test that carries any partial credit.

    With `hide` it waits until grades are published: it gives away the fix, and the hidden checks.
    """
    credit = round(result.score(table) - result.checks_score(table), 2)
    entry = {
        "name": f"Partial credit: {'mended' if result.is_mended(table) else 'steps'}",
        "score": credit,
        "max_score": 0,
        "status": "passed",
        "output": f"{partial_credit(result, table)}\n\n{reckoning(result, table)}",
        "output_format": "text",
        "visibility": "after_published" if hide else "visible",
    }
    return [entry] if credit else []


def _mended(mend: Mend, table: Table) -> str:
    copy = mend.result
    opening = [
        "Partial credit for a mended copy. Your own files are as you handed them in.",
        f"The grader made {counted(len(mend.changes), 'change')} to a copy, and checked that:",
        *(f"    {change.file}:{change.line}: {change.kind}" for change in mend.changes),
    ]
    failed = [o.title for o in copy.outcomes if o.failure and not table.is_optional(o.check)]
    closing = "\n    ".join(["The copy still fails these checks:", *failed]) if failed else ""
    if copy.score(table) > copy.checks_score(table):
        closing = f"The copy still fails checks, and gets more by steps. {_steps(copy, table)}"
    return "\n\n".join(filter(None, ("\n".join(opening), _shown(mend.diff), closing)))


def _steps(result: Result, table: Table) -> str:
    lines = [f"{'yes' if works else 'no':>7}  {step}" for step, works in result.steps.items()]
    shown, ceiling = sum(result.steps.values()), result.steps_ceiling(table)
    return "\n".join(
        [
            "Whether a small puzzle showed each step to work:",
            *lines,
            f"That is {shown} of {len(lines)} steps, which together are worth {ceiling:g}.",
        ]
    )


def _shown(diff: str) -> str:
    """Return a unified diff for reading: a heading for each part, and not too much of it."""
    lines = []
    for part in re.split(r"(?m)^--- .*\n\+\+\+ (?=.*\n@@ )", diff)[1:]:
        file, *rest = part.rstrip("\n").split("\n")
        for line in rest:
            start = re.match(r"@@ -(\d+)", line)
            shown = f"{file}, from line {start[1]}" if start else f"{line[:1]} {line[1:200]}"
            lines.append(re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f]", "?", shown.rstrip()))
    if len(lines) > MOST_DIFF_LINES:
        lines[MOST_DIFF_LINES:] = [f"and {counted(len(lines) - MOST_DIFF_LINES, 'more line')}"]
    return textwrap.indent("\n".join(lines), "    ")
