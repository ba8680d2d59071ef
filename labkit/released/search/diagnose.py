"""From a failing run to its finding."""

import ast
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, cast

from labkit.diagnosis.finding import Finding
from labkit.diagnosis.shrink import shrunk
from labkit.released.search import conduct, overlooked, stalled
from labkit.released.search.inquiry import Inquiry, Lead
from labkit.released.search.symptoms import (
    HEADLINES,
    Symptom,
    solution_seen,
    wrong_answer,
    wrong_conduct,
)
from labkit.running.runs import Runner
from labkit.running.sources import parse
from labkit.running.submission import Submission
from labkit.running.trace import MAX_STEPS, Call, Trace, split_rows
from labkit.text import decode

MOST_PLACEMENTS = 2000  # in a run that is only to show a fault again

# For each symptom, where to look for its first wrong step. The first lead that is found counts.
_STALLED = (stalled.dropped_result, conduct.stale_guess, stalled.deciding_call)
_LEADS: dict[str, Sequence[Callable[[Inquiry], Lead | None]]] = {
    "crash": _STALLED,
    "circles": (stalled.deciding_call, conduct.circles),
    "ran on": (
        stalled.dropped_result,
        conduct.skipped_cell,
        *_STALLED[1:],
        stalled.solved_in_vain,
    ),
    "gave up": (*_STALLED, conduct.left_behind, conduct.other_grid, stalled.next_step),
    "unfinished": (
        conduct.other_grid,
        conduct.skipped_cell,
        stalled.deciding_call,
        stalled.solved_in_vain,
    ),
    "accepted": (overlooked.accepted_breach,),
    "left": (conduct.left_behind,),
    "no pruning": (
        stalled.dropped_result,
        overlooked.searched_past,
    ),
    "no backtracking": (conduct.other_grid, conduct.no_backtracking),
}


def examine(
    runner: Runner, rows: Sequence[str], answer: Sequence[str] | None, steps: int = MAX_STEPS
) -> tuple[Trace, Finding | None]:
    """Return the trace of a search on this very puzzle, and its first wrong step, if one is proved.

    `answer` is a solution of the puzzle, where one is known.
    """
    trace = runner.lab.trace(runner, rows, 2 * steps, calls=True, steps=steps)
    if symptom := wrong_answer(trace, runner.lab.rules(len(rows)), solvable=bool(answer)):
        return trace, explain(runner, trace, symptom, answer)
    return trace, cast(Any, runner.lab).misconduct(runner, trace, answer)


def symptoms(runner: Runner, trace: Trace, answer: Sequence[str] | None) -> list[Symptom]:
    """Return each way in which a run is wrong, the gravest first."""
    rules = runner.lab.rules(len(trace.start))
    wrong = wrong_answer(trace, rules, solvable=bool(answer))
    return [*filter(None, [wrong]), *wrong_conduct(trace, rules)]


def diagnose(
    runner: Runner, failed: Trace, symptom: Symptom, answer: Sequence[str] | None
) -> Finding:
    """Return the finding for a run that failed, on the smallest puzzle that fails in that way."""
    size = len(failed.start)

    def run(cells: str, calls: bool = False) -> Trace:
        return runner.lab.trace(runner, split_rows(cells, size), MOST_PLACEMENTS, calls)

    def still_fails(trace: Trace) -> bool:
        return symptom in symptoms(runner, trace, _fitting(answer, trace))

    if symptom.name == "stopped":  # with less time than the check had, a stop would prove nothing
        return explain(runner, failed, symptom, answer)
    cells = "".join(failed.start)
    if symptom.name not in ("ran on", "no backtracking"):
        filler = _filler(runner, failed, symptom, answer)
        cells = shrunk(cells, filler, failed.empty, lambda fuller: still_fails(run(fuller)))
    trace = run(cells, calls=True)
    if not still_fails(trace) and (trace.writes, trace.ending) != (failed.writes, failed.ending):
        return explain(runner, failed, symptom, answer)
    return explain(runner, trace, symptom, _fitting(answer, trace))


def _fitting(answer: Sequence[str] | None, trace: Trace) -> Sequence[str] | None:
    pairs = zip("".join(trace.start), "".join(answer or ()), strict=False)
    return answer if all(given in (trace.empty, right) for given, right in pairs) else None


def _filler(runner: Runner, failed: Trace, symptom: Symptom, answer: Sequence[str] | None) -> str:
    """Return the cells to shrink with: the answer's, or else those that the run itself chose."""
    if symptom.name == "accepted":
        return "".join(failed.rows)
    if answer:
        return "".join(answer)
    along = runner.lab.rules(len(failed.start)).breaches_along("".join(failed.start), failed.writes)
    grids = zip(islice(failed.grids(), 1, MOST_PLACEMENTS), along, strict=False)
    sound = ["".join(cells) for cells, breaches in grids if not breaches]
    return min(["".join(failed.start), *sound], key=lambda cells: cells.count(failed.empty))


def explain(
    runner: Runner, trace: Trace, symptom: Symptom, answer: Sequence[str] | None
) -> Finding:
    """Return the finding for one trace. Where no step is proved wrong, it has only the symptom."""
    seen = solution_seen(trace, runner.lab.rules(len(trace.start)))
    inquiry = Inquiry(runner, trace, seen[1] if seen else "".join(answer) if answer else None)
    lead: Lead | None = cast(Any, runner.lab).lead(inquiry, symptom)
    lead = lead or next(
        filter(None, (find(inquiry) for find in _LEADS.get(symptom.name, ()))), None
    )
    ending = (
        conduct.stopped(inquiry)
        if symptom.name in ("crash", "stopped", "endless", "ran on")
        else None
    )
    if lead and ending:
        lead.evidence.append(ending.evidence[0].replace("At ", "Later, at ", 1))
    lead = lead or ending or conduct.answer_given(inquiry)
    assert lead
    return finding_for(runner, trace, lead.kind or HEADLINES[symptom.name], lead)


def finding_for(runner: Runner, trace: Trace, kind: str, lead: Lead) -> Finding:
    """Return a lead as a finding, with its picture and the source of its first place."""
    cells = list(lead.cells)
    drawing = runner.lab.rules(len(trace.start)).draw(trace.cells_at(lead.step), cells)
    finding = Finding(kind, lead.evidence, trace.start, "\n".join(drawing))
    finding.step, finding.cells, finding.reason = lead.step, cells, lead.reason
    finding.call = lead.call.number if lead.call else None
    return located(finding, runner.submission, lead.call)


def located(finding: Finding, submission: Submission, call: Call | None = None) -> Finding:
    """Give a finding the places that its evidence names, then those that led to a call."""
    files = "|".join(map(re.escape, sorted(submission.files, key=len, reverse=True)))
    named = re.findall(rf"({files}):(\d+)", " ".join(finding.evidence))
    places = [(file, int(line)) for file, line in named]
    if places and call:
        places += [one.called_at for one in islice(call.stack(), 3) if one.called_at.file]
    finding.places = list(dict.fromkeys((file, line) for file, line in places))
    if places:
        finding.function, finding.source = source_at(submission, *places[0])
    return finding


def source_at(submission: Submission, file: str, line: int) -> tuple[str, str]:
    """Return the name of the function that holds a line, and that line with the two before it."""
    data, function, first = submission.files.get(file, b""), "", 1
    with suppress(SyntaxError):
        for node in ast.walk(parse(data)):  # the outer ones come first
            if isinstance(node, ast.FunctionDef) and node.lineno <= line <= (node.end_lineno or 0):
                function, first = node.name, node.lineno
    lines = enumerate(decode(data).expandtabs(4).split("\n")[:line], start=1)
    shown = [(number, text.rstrip()) for number, text in lines if number >= first and text.strip()][
        -3:
    ]
    margin = min((len(text) - len(text.lstrip()) for _, text in shown), default=0)
    width = len(str(line))
    return function, "\n".join(f"{n:>{width}}  {text[margin:][:160]}" for n, text in shown)
