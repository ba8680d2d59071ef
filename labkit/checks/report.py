"""A result in words: what went wrong, what to do next, and how the mark comes about."""

import os
import re
import shlex
import subprocess
import textwrap
from collections.abc import Mapping, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import zip_longest
from pathlib import Path

from labkit.checks.arithmetic import arithmetic, as_text
from labkit.checks.diffs import keeps_its_lines, shown_diff
from labkit.checks.results import NO_SEARCH_YET, OF_THE_COPY, Failure, Mend, Result
from labkit.course.table import Table
from labkit.diagnosis import steps
from labkit.diagnosis.finding import NEAR, Finding
from labkit.diagnosis.violation import LEFT_BEHIND
from labkit.lab import find_lab
from labkit.running.trace import Place
from labkit.text import write_text

SAVED = ".saved"  # lists the puzzles that the last run left in a folder
WIDTH = 96
NO_SEARCH = "So far, no backtracking search has been seen to run in your program."
WHY_UNFINISHED = {
    steps.NO_UNDO: "it was not seen to take a placement back",
    steps.STUB_FOR_A_TEST: "a test of its placements does no work yet",
    steps.PIECE_BY_PIECE: "it solves each piece, such as a row, by itself",
    steps.SHORT_LOOP: "its loop was not seen to undo its last two placements and try again",
}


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
    """Return all that a student is told, ending with the score."""
    seed = f"Case set: {result.seed}" if result.seed else ""
    score = f"Score: {result.score(table):g}/{table.checks_total:g}"
    return paragraphs(body(result, table, places), "\n".join(filter(None, (seed, score))))


def body(
    result: Result, table: Table, places: Places, points: Mapping[str, float] | None = None
) -> str:
    """Return what went wrong, and the arithmetic. `points` are those that an instructor set."""
    if result.status != "graded" and not result.score(table):
        return printable(remarks(result, table))
    by_hand = set(points or ())
    rows = arithmetic(result, table, by_hand)
    is_whole = len(rows) == 1 and not result.is_mended(table)
    return printable(
        paragraphs(
            result.message,
            NO_SEARCH if result.search == steps.NO_SEARCH and not result.is_mended(table) else "",
            _what_went_wrong(result, table, places, by_hand),
            mend_text(result, table, places),
            _what_is_next(result, table),
            _optional(result, table),
            remarks(result, table, by_hand).removeprefix(result.message).strip(),
            "Your program passes every check." if is_whole else f"Your mark\n{as_text(rows)}",
        )
    )


def paragraphs(*texts: str) -> str:
    """Return the texts that are not empty, with an empty line between them."""
    return "\n\n".join(filter(None, texts))


def _what_went_wrong(result: Result, table: Table, places: Places, by_hand: Set[str]) -> str:
    """Return the findings, and then each failure that they do not explain."""
    findings = result.findings
    if result.search == steps.NO_SEARCH:  # whose undo is beside the point, if anything else shows
        findings = sorted(findings, key=lambda finding: finding.id == LEFT_BEHIND)
    if result.search == steps.NO_SEARCH or result.is_mended(table):
        findings = findings[:1]  # the rest is still to be built, or is told after the mend
    if result.is_mended(table):
        findings = [_beside_its_mend(finding, result) for finding in findings]
    parts = [finding_text(finding, places) for finding in findings[:1]]
    for finding in findings[1:]:
        parts.append(
            "\n".join([f"In another run: {_briefly(finding)}", *_commands(finding, places)])
        )
    told = {check for finding in result.findings for check in finding.checks} | by_hand
    roots = {NO_SEARCH_YET}  # which the arithmetic explains
    for outcome in result.outcomes:
        failure = outcome.failure
        if failure is None or outcome.check in told or outcome.check not in table.points:
            continue
        is_a_consequence = not failure.reached and parts
        is_of_design = outcome.check in find_lab(result.lab).design_checks
        is_for_later = result.search == steps.NO_SEARCH and parts and not is_of_design
        if failure.root not in roots and not (is_a_consequence or is_for_later):
            details = "\n".join(filter(None, (failure_text(failure, places), outcome.evidence)))
            parts.append(f"Failed: {outcome.title}\n{textwrap.indent(details, '    ')}")
        roots |= {failure.root} - {""}
    return paragraphs(*parts)


def _beside_its_mend(finding: Finding, result: Result) -> Finding:
    """Return a finding without its cause, if a change to some other line has put that right."""
    assert result.mend
    if not finding.places or any(left.id == finding.id for left in result.mend.result.findings):
        return finding
    place = Place(*finding.places[0])
    for change in result.mend.changes:
        if change.file == place.file and abs(change.line - place.line) <= NEAR:
            return finding
    pointer = find_lab(result.lab).wording.see(place)
    evidence = [
        sentence for sentence in finding.evidence[: finding.cause_at] if sentence != pointer
    ]
    return replace(finding, evidence=evidence, source="")


def mend_text(result: Result, table: Table, places: Places | None = None) -> str:
    """Return the change that raised the mark, and what is still wrong after it."""
    if not (result.mend and result.is_mended(table)):
        return ""
    changes = [f"    {one.file}:{one.line}: {one.title}" for one in result.mend.changes]
    opening = "To give partial credit, a copy of your program was changed and checked again:"
    diff = shown_diff(result.mend.diff)
    left = _left_after(result.mend, result, places or Places(inline=True))
    return paragraphs("\n".join([opening, *changes, diff]), left)


def _left_after(mend: Mend, result: Result, places: Places) -> str:
    """Return what the copy gets wrong. It is not said to be left over, since it may be new."""
    if not mend.result.findings:
        return ""
    numbered = "" if keeps_its_lines(mend.diff) else " (the line numbers below are the copy's)"
    shown = [(finding.id, finding.evidence) for finding in result.findings[:1]]
    opening = "That is not enough to pass every check. Change your program likewise to see this"
    lines = _wrapped(f"{opening}{numbered}:", WIDTH)
    for finding in mend.result.findings:
        if (finding.id, finding.evidence) in shown:
            lines.append("The copy still has the mistake that is shown above.")
        else:
            lines += [_briefly(finding), *_commands(finding, places, OF_THE_COPY)]
    return "\n".join(lines)


def _what_is_next(result: Result, table: Table) -> str:
    """Return what works so far and what to build next, for a program that has no whole search."""
    if result.is_mended(table):
        return ""
    is_by_the_checks = result.score(table) == result.checks_score(table)
    if result.search in WHY_UNFINISHED and is_by_the_checks:  # so that has cost it nothing
        return ""
    if result.search == steps.NO_UNDO and result.progress["places"] == steps.NOT_SEEN:
        return "Your search counts as unfinished: no placement and no undo could be made out in it."
    if why := WHY_UNFINISHED.get(result.search):
        return f"Your search counts as unfinished, since {why}."
    if result.search != steps.NO_SEARCH:
        return ""
    wording = find_lab(result.lab).wording
    works = [step for step, state in result.progress.items() if state == steps.WORKS]
    lines = []
    if done := [step for step in works if step not in steps.TAKE_A_SEARCH]:
        lines.append("What works so far, on some small puzzles:")
        lines += [f"    {wording.step(step)}" for step in done]
    is_cut_short = any(finding.id in steps.ENDINGS for finding in result.findings[:1])
    when = "Once it runs to its end, check next" if is_cut_short else "Next to build, or to mend"
    when += " (not yet seen to work)"
    lines += _wrapped(f"{when}: {wording.task(steps.next_to_build(result.progress))}.", WIDTH)
    return "\n".join(lines)


def _optional(result: Result, table: Table) -> str:
    """Return how the checks without points went, once all the others pass."""
    if result.status != "graded" or any(outcome.failure for outcome in result.outcomes):
        return ""
    return "\n".join(
        f"{outcome.title}: {'passed' if outcome.passed else 'not yet'}. {outcome.evidence}".strip()
        for outcome in result.outcomes
        if outcome.check in table.points and table.is_optional(outcome.check)
    )


def remarks(result: Result, table: Table, by_hand: Set[str] = frozenset()) -> str:
    """Return why nothing could run, the notes, and what the lab says with every score."""
    lines = [result.message, *(f"Note: {flag}." for flag in result.flags)]
    if result.fails_lab and result.search != steps.NO_SEARCH:
        lines.append(
            f"This design fails the lab, so it can get at most {table.failing_cap:g}%, "
            f"below the pass mark of {table.pass_mark:g}%."
        )
    lab = find_lab(result.lab)
    failed = {one.check for one in result.outcomes if one.failure} - by_hand
    is_about_design = failed & set(lab.design_checks)
    if is_about_design and result.search != steps.NO_SEARCH:
        lines.append(lab.remark)
    return "\n".join(filter(None, lines))


def finding_text(finding: Finding, places: Places) -> str:
    """Return a finding's headline, its picture beside its evidence, its source and its commands."""
    picture = textwrap.indent(finding.picture, "    ").splitlines()
    margin = max(map(len, picture), default=0) + 4
    is_beside = margin < WIDTH / 2
    width = WIDTH - margin if is_beside else WIDTH
    words = [line for sentence in finding.evidence for line in _wrapped(sentence, width)]
    if is_beside:
        pairs = zip_longest(picture, words, fillvalue="")
        picture, words = [f"{left:<{margin}}{right}".rstrip() for left, right in pairs], []
    return paragraphs(
        finding.kind,
        "\n".join(words),
        "\n".join(picture),
        textwrap.indent(finding.source, "  "),
        "\n".join(_commands(finding, places)),
    )


def _briefly(finding: Finding) -> str:
    """Return a finding's headline and its evidence."""
    words = _wrapped(" ".join(finding.evidence), WIDTH - 4)
    return "\n    ".join([finding.kind, *words])


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


def failure_text(failure: Failure, places: Places) -> str:
    """Return why a check failed, where no finding tells it."""
    lines = [
        line for part in failure.sentence.split("\n") for line in _wrapped(part, WIDTH) or [""]
    ]
    if failure.picture:
        lines.append(textwrap.indent(failure.picture, "    "))
    if failure.cause:
        lines.append(f"Likely cause: {failure.cause}")
    return "\n".join(lines + _commands(failure, places)).rstrip()


def _commands(told: Failure | Finding, places: Places, prefix: str = "") -> list[str]:
    """Return how to see a fault again. `prefix` begins the name of each of its puzzles."""
    files = told.files.items() if places.inline else ()
    places = replace(places, folder=places.folder + prefix)
    saving = [f"Save this as {prefix}{name}:\n{text.rstrip()}" for name, text in files]
    pattern = r"{(folder|solver|options)}"
    return saving + [re.sub(pattern, lambda m: getattr(places, m[1]), c) for c in told.commands]


def save_puzzles(result: Result, folder: Path) -> None:
    """Write the puzzles that the feedback speaks of, in place of those of the last run."""
    files = result.puzzle_files()
    with suppress(FileNotFoundError):
        for name in [*(folder / SAVED).read_text(encoding="utf-8").split("\n"), SAVED]:
            if (folder / name).parent == folder and (folder / name).is_file():
                (folder / name).unlink()
    for name, text in (files | {SAVED: "\n".join(files)} if files else {}).items():
        write_text(folder / name, text)


def printable(text: str) -> str:
    """Return text without the control characters by which it could drive a terminal."""
    return re.sub("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", "?", text)
