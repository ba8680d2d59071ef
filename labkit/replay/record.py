"""Recording a program at work."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from labkit.checks.cases import known_answer, known_to_be_unsolvable
from labkit.diagnosis.finding import Finding
from labkit.lab import Lab, find_lab, has_instructor, instructor
from labkit.replay.anonymous import Mask
from labkit.replay.ending import ending_of
from labkit.replay.packing import packed_code
from labkit.replay.page import MAX_STEPS, Replay, page_html
from labkit.running.locating import load_submission
from labkit.running.process import Limits
from labkit.running.runs import Runner
from labkit.running.submission import Submission
from labkit.running.trace import Trace

LIMITS = Limits(output_mb=128)  # a search that prints each step is still worth watching


def replay_page(
    lab: str,
    submission: Submission,
    rows: Sequence[str],
    *,
    title: str = "",
    limits: Limits = LIMITS,
    anonymous: bool = False,
) -> str:
    """Run a submission on a puzzle, and return the page that replays it, open at its finding.

    With `anonymous`, the page holds no comment, docstring, worded string, file name or output.
    """
    with closing(Runner(find_lab(lab), submission, limits)) as runner:
        return page_html(record_run(runner, rows, title or "Replay", anonymous))


def record_run(runner: Runner, rows: Sequence[str], title: str, anonymous: bool = False) -> Replay:
    """Return the replay of whatever a student's program does, with its code and its finding."""
    lab, submission = find_lab(runner.lab.name), runner.submission
    answer = known_answer(lab.name, rows)
    judgment, finding = lab.diagnoser(runner).examine(rows, answer)
    trace = judgment.trace
    if not finding and trace.ending and trace.ending.kind == "placements":  # it may just be long
        trace = lab.trace(runner, rows, lab.replay_steps, calls=True, steps=lab.replay_steps)
    replay = replay_of(runner, trace, title, submission.entry, finding)
    replay = replace(replay, code=packed_code(submission, trace), output=trace.output)
    is_unchecked = not (trace.ending or trace.truthy or finding or answer)
    if is_unchecked and not (has_instructor(lab.name) or known_to_be_unsolvable(lab.name, rows)):
        doubt = "No solution of this puzzle is stored, so that answer was not checked."
        replay = replace(replay, ending=f"{replay.ending} {doubt}")
    if trace.elsewhere and not finding:
        copy = f"The write at {trace.elsewhere} went to another board, which is not shown."
        replay = replace(replay, ending=f"{replay.ending} {copy}")
    if anonymous:
        error = trace.ending.message if trace.ending and trace.ending.kind == "error" else ""
        return Mask(submission, lab.symbols).replay(replay, error)
    return replay


def demonstration(lab: Lab, rows: Sequence[str], title: str, label: str) -> Replay:
    """Return the replay of the model answer. It holds the writes, and nothing of the program."""
    side = instructor(lab.name)
    with closing(Runner(lab, load_submission(lab.name, side.model), LIMITS)) as runner:
        return replay_of(runner, side.model_trace(runner, rows, MAX_STEPS), title, label)


def replay_of(
    runner: Runner, trace: Trace, title: str, label: str, finding: Finding | None = None
) -> Replay:
    """Return the replay of a trace's writes."""
    symbols = runner.lab.symbols
    writes = [cell * len(symbols) + symbols.index(symbol) for cell, symbol in trace.writes]
    ending, tone = ending_of(runner, trace, finding)
    return Replay(
        title,
        f"Backtracking by {label}",
        symbols,
        "".join(trace.start),
        ending,
        "bad" if finding else tone,
        writes,
        lab=runner.lab.name,
        finding=finding,
    )
