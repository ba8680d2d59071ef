"""The mark in words: which of the three figures counted, and how it came about."""

import re
import textwrap
from dataclasses import replace

from labkit.checks.results import Mend, Result
from labkit.checks.table import Table
from labkit.text import counted

MOST_DIFF_LINES = 40
WIDTH = 74  # of the words before a figure, as in the score table


def how_marked(result: Result, table: Table) -> str:
    """Return the account of a mark, or "" if there is no partial credit to account for."""
    checks, mark = result.checks_score(table), result.score(table)
    if result.mend and result.is_mended(table):
        return _mended(result, result.mend, table)
    if mark > checks:
        opening = f"Partial credit by steps, since that gives more than the checks' {checks:g}."
        return f"{opening}\n{_steps(result, table)}"
    if table.partial_credit and result.status == "graded" and mark < table.checks_total:
        return "The score is the sum of the checks."
    return ""


def gradescope_entries(result: Result, table: Table, hide: bool) -> list[dict[str, object]]:
    """Return the test that carries any partial credit.

    With `hide` it waits until grades are published: it gives away the fix, and the hidden checks.
    """
    credit = round(result.score(table) - result.checks_score(table), 2)
    if not credit:
        return []
    name = "Partial credit: mended" if result.is_mended(table) else "Partial credit: steps"
    entry = {"name": name, "score": credit, "max_score": 0, "status": "passed"}
    entry |= {"output": how_marked(result, table), "output_format": "text"}
    return [entry | {"visibility": "after_published" if hide else "visible"}]


def _mended(result: Result, mend: Mend, table: Table) -> str:
    mended = mend.result
    changes = counted(len(mend.changes), "change")
    opening = (
        f"Partial credit for a mended copy. The grader made {changes} to a copy of your program,\n"
        "and ran the checks again. Your own files are as you handed them in."
    )
    by_steps = mended.score(table) > mended.checks_score(table)
    rows = [(f"The copy, by {'its steps' if by_steps else 'the checks'}", mended.score(table))]
    rows += [
        (f"{c.size.capitalize()} at {c.file}:{c.line}: {c.kind}", -c.cost(table))
        for c in mend.changes
    ]
    without = replace(result, mend=None).score(table)
    rows.append((f"Score, in place of {without:g}", result.score(table)))
    sums = "\n".join(f"{words:<{WIDTH}}{round(figure, 2) + 0:>8g}" for words, figure in rows)
    failed = [o for o in mended.outcomes if o.failure and not table.is_optional(o.check)]
    rest = (
        "\n".join(["The copy still fails:", *(f"    {o.title}" for o in failed)]) if failed else ""
    )
    parts = (opening, _shown(mend.diff), _steps(mended, table) if by_steps else rest, sums)
    return "\n\n".join(filter(None, parts))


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
    """Return a unified diff for reading: FILE:LINE before each part, and not too much of it."""
    lines = []
    for part in re.split(r"(?m)^--- .*\n\+\+\+ (?=.*\n@@ )", diff)[1:]:
        file, *rest = part.rstrip("\n").split("\n")
        for line in rest:
            start = re.match(r"@@ -(\d+)", line)
            lines.append(f"{file}:{start[1]}" if start else f"{line[:1]} {line[1:200]}".rstrip())
    if len(lines) > MOST_DIFF_LINES:
        lines[MOST_DIFF_LINES:] = [f"and {counted(len(lines) - MOST_DIFF_LINES, 'more line')}"]
    return textwrap.indent("\n".join(lines), "    ")
