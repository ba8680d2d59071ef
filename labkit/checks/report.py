"""A result in words: the feedback that ends with the score table, and Gradescope's results file."""

import os
import re
import shlex
import subprocess
import textwrap
from dataclasses import dataclass

from labkit.checks.results import Failure, Outcome, Result
from labkit.checks.table import Table
from labkit.kit import SUDOKU

CONFIRM = (
    "The design and comment checks are evidence for the instructor to confirm. "
    "So is whether the search is the one that the lab specifies."
)


@dataclass(frozen=True)
class Places:
    """What goes into a command that reproduces a failure, already quoted."""

    folder: str = ""  # where the failing boards are, with its final slash
    solver: str = ""  # " --solver PATH"
    options: str = ""  # more options for pytest


def quoted(argument: str) -> str:
    """Return an argument as this system's shell needs it."""
    return subprocess.list2cmdline([argument]) if os.name == "nt" else shlex.quote(argument)


def feedback(result: Result, table: Table, places: Places) -> str:
    """Return each failure with its explanation, then the score table."""
    points = result.points(table)

    def row(outcome: Outcome) -> str:
        most = table.points[outcome.check]
        mark = "PASS" if outcome.passed else "FAIL" if outcome.failure and most else "----"
        earned = f"{points[outcome.check]:g}/{most:g}" if most else "unscored"
        return f"{mark}  {outcome.title:<62}{earned:>8}"

    outcomes = [outcome for outcome in result.outcomes if outcome.check in table.points]
    details = _details(outcomes, places, hidden=set())
    parts = [
        f"{row(outcome)}\n{textwrap.indent(details[outcome.check], ' ' * 6)}"
        for outcome in outcomes
        if details[outcome.check]
    ]
    parts.append(_remarks(result, table))
    if result.seed:
        parts.append(f"Case set: {result.seed}")
    score = f"Score: {result.score(table):g}/{table.total:g}"
    parts.append("\n".join([*map(row, outcomes), "", score]).strip())
    return printable("\n\n".join(filter(None, parts)))


def gradescope_results(result: Result, table: Table, hide: bool) -> dict[str, object]:
    """Return the contents of results.json. With `hide`, nothing visible tells of hidden checks."""
    hidden = table.hidden if hide else set()
    details = _details(result.outcomes, Places(), hidden, save=True)
    points = result.points(table)
    seed = f"Case set: {result.seed}" if result.seed and not hide else ""
    return {
        "score": result.score(table),
        "output": printable("\n\n".join(filter(None, (_remarks(result, table), seed)))),
        "output_format": "text",
        "visibility": "visible",
        "tests": [
            {
                "name": outcome.title,
                "number": str(number),
                "score": points[outcome.check],
                "max_score": table.points[outcome.check],
                "status": "passed"
                if outcome.passed or not table.points[outcome.check]
                else "failed",
                "output": printable(details[outcome.check]),
                "output_format": "text",
                "visibility": "after_published" if outcome.check in hidden else "visible",
            }
            for number, outcome in enumerate(result.outcomes, start=1)
        ],
    }


def printable(text: str) -> str:
    """Return text without the control characters by which it could drive a terminal."""
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)


def _remarks(result: Result, table: Table) -> str:
    remarks = [result.message, *(f"Note: {flag}." for flag in result.flags)]
    if result.fails_lab:
        remarks.append(
            f"This design fails the lab, so the score is capped at {table.failing_cap:g}%, "
            f"below the pass mark of {table.pass_mark:g}%."
        )
    if result.lab == SUDOKU and result.status == "graded":
        remarks.append(CONFIRM)
    return "\n".join(filter(None, remarks))


def _details(
    outcomes: list[Outcome], places: Places, hidden: set[str], save: bool = False
) -> dict[str, str]:
    """Return the text under each check's title. A root cause is explained only once."""
    explained: dict[str, str] = {}
    details = {}
    for outcome in outcomes:
        failure, text = outcome.failure, ""
        if failure and failure.root in explained:
            text = f'The same fault as in "{explained[failure.root]}".'
        elif failure:
            text = _explanation(failure, places, save)
            if failure.root and outcome.check not in hidden:
                explained[failure.root] = outcome.title
        details[outcome.check] = "\n".join(filter(None, (text, outcome.evidence)))
    return details


def _explanation(failure: Failure, places: Places, save: bool) -> str:
    lines = [failure.sentence]
    if failure.picture:
        lines.append(f"\n{textwrap.indent(failure.picture, '    ')}\n")
    if failure.cause:
        lines.append(f"Likely cause: {failure.cause}")
    if save:  # there is no folder to put the files in
        lines += [f"Save this as {name}:\n{text}" for name, text in failure.files.items()]
    for command in failure.commands:
        lines.append(re.sub(r"{(folder|solver|options)}", lambda m: getattr(places, m[1]), command))
    return "\n".join(lines).rstrip()
