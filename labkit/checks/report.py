"""A result in words: the feedback that ends with the score table, and Gradescope's results file."""

import os
import re
import shlex
import subprocess
import textwrap
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from labkit.checks.marks import gradescope_entries, partial_credit, reckoning
from labkit.checks.results import Failure, Outcome, Result
from labkit.course.table import Table
from labkit.diagnosis.finding import Finding
from labkit.lab import find_lab
from labkit.text import write_text

SAVED = ".saved"  # lists the puzzles that the last run left in a folder
WIDTH = 96


@dataclass(frozen=True)
class Places:
    """What goes into a command that reproduces a failure, already quoted."""

    folder: str = ""  # where the failing boards are, with its final slash
    solver: str = ""  # " --solver PATH"
    options: str = ""  # more options for pytest
    inline: bool = False  # there is no folder, so each puzzle is printed where it is named


def quoted(argument: str) -> str:
    """Return an argument as this system's shell needs it."""
    return subprocess.list2cmdline([argument]) if os.name == "nt" else shlex.quote(argument)


def feedback(result: Result, table: Table, places: Places) -> str:
    """Return the findings, then each failure that they do not explain, then the score table."""
    points = result.points(table)

    def row(outcome: Outcome) -> str:
        most = table.points[outcome.check]
        mark = "PASS" if outcome.passed else "FAIL" if outcome.failure and most else "----"
        earned = f"{points[outcome.check]:g}/{most:g}" if most else "unscored"
        return f"{mark}  {_title(outcome):<68}{earned:>8}"

    outcomes = [outcome for outcome in result.outcomes if outcome.check in table.points]
    parts = [_finding(finding, places) + _also(finding.checks) for finding in result.findings]
    told = {check for finding in result.findings for check in finding.checks}
    for outcome in outcomes:
        failure = outcome.failure if outcome.check not in told else None
        root = failure and failure.root
        same = [o.check for o in outcomes if root and o.failure and o.failure.root == root]
        same = [check for check in same if check not in told]
        text = _explanation(failure, places) + _also(same) if failure else ""
        if details := "\n".join(filter(None, (text, "" if outcome.missed else outcome.evidence))):
            parts.append(f"{row(outcome)}\n{textwrap.indent(details, ' ' * 6)}")
        told.update(same)
    parts += [_remarks(result, table), partial_credit(result, table)]
    score = f"Score: {result.score(table):g}/{table.checks_total:g}"
    seed = f"Case set: {result.seed}" if result.seed else ""
    parts.append(
        "\n".join(filter(None, [*map(row, outcomes), seed, reckoning(result, table), score]))
    )
    return printable("\n\n".join(filter(None, parts)))


def body(
    result: Result, table: Table, places: Places, points: Mapping[str, float] | None = None
) -> str:
    """Return what went wrong, and the arithmetic. `points` are those that an instructor set."""
    return feedback(result, table, places).rpartition("\n")[0]


def save_puzzles(result: Result, folder: Path) -> None:
    """Write the puzzles that the feedback speaks of, in place of those of the last run."""
    files = result.puzzle_files()
    with suppress(FileNotFoundError):
        for name in [*(folder / SAVED).read_text(encoding="utf-8").split("\n"), SAVED]:
            if (folder / name).parent == folder and (folder / name).is_file():
                (folder / name).unlink()
    for name, text in (files | {SAVED: "\n".join(files)} if files else {}).items():
        write_text(folder / name, text)


def gradescope_results(result: Result, table: Table, hide: bool) -> dict[str, object]:
    """Return the contents of results.json. With `hide`, nothing visible tells of hidden checks."""
    hidden = table.hidden if hide else set()
    shown = [finding for finding in result.findings if set(finding.checks) - hidden]
    details = {outcome.check: _details(outcome, result, shown) for outcome in result.outcomes}
    opening = [_finding(finding, Places(), save=True) for finding in shown]
    points = result.points(table)
    seed = f"Case set: {result.seed}" if result.seed and not hide else ""
    return {
        "score": result.score(table),
        "output": printable("\n\n".join(filter(None, (*opening, _remarks(result, table), seed)))),
        "output_format": "text",
        "visibility": "visible",
        "tests": [
            {
                "name": _title(outcome),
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
        ]
        + gradescope_entries(result, table, hide),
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
    if result.status == "graded":
        remarks.append(find_lab(result.lab).remark)
    return "\n".join(filter(None, remarks))


def _title(outcome: Outcome) -> str:
    return outcome.title + (
        " (not reached)" if outcome.failure and not outcome.failure.reached else ""
    )


def _details(outcome: Outcome, result: Result, shown: list[Finding]) -> str:
    """Return the text under a check's title on Gradescope."""
    own = [finding for finding in result.findings if outcome.check in finding.checks]
    text = ""
    if own and own[0] in shown:
        text = f'See "{own[0].kind}" above.'
    elif own:
        text = _finding(own[0], Places(), save=True)
    elif outcome.failure:
        text = _explanation(outcome.failure, Places(), save=True)
    return "\n".join(filter(None, (text, outcome.evidence)))


def _finding(finding: Finding, places: Places, save: bool = False) -> str:
    """Return a finding's headline, its picture beside its evidence, its source and its commands."""
    picture = textwrap.indent(finding.picture, "    ").splitlines()
    margin = max(map(len, picture), default=0) + 4
    beside = margin < WIDTH / 2
    width = WIDTH - margin if beside else WIDTH
    words = [
        line
        for sentence in finding.evidence
        for line in textwrap.wrap(sentence, width, break_long_words=False, break_on_hyphens=False)
    ]
    if beside:
        pairs = zip_longest(picture, words, fillvalue="")
        picture, words = [f"{left:<{margin}}{right}".rstrip() for left, right in pairs], []
    parts = [
        finding.kind,
        "\n".join(words),
        "\n".join(picture),
        textwrap.indent(finding.source, "    "),
    ]
    ending = "\n".join(_commands(finding, places, save))
    return "\n\n".join(filter(None, [*parts, ending]))


def _also(checks: list[str]) -> str:
    if len(checks) < 2:
        return ""
    names = [check.replace("_", " ") for check in checks]
    listed = names if len(names) <= 4 else [*names[:3], f"and {len(names) - 3} more"]
    return f"\nThese checks fail in the same way: {', '.join(listed)}."


def _explanation(failure: Failure, places: Places, save: bool = False) -> str:
    lines = [failure.sentence]
    if failure.picture:
        lines.append(f"\n{textwrap.indent(failure.picture, '    ')}\n")
    return "\n".join(lines + _commands(failure, places, save)).rstrip()


def _commands(told: Failure | Finding, places: Places, save: bool) -> list[str]:
    """Return how to see a fault again. With `save`, there is no folder to put its files in."""
    files = [f"Save this as {name}:\n{text}" for name, text in told.files.items() if save]
    pattern = r"{(folder|solver|options)}"
    return files + [re.sub(pattern, lambda m: getattr(places, m[1]), c) for c in told.commands]
