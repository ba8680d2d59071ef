"""Recording a program at work."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from labkit.checks.cases import known_answer, read_cases, ready_cases_file
from labkit.diagnosis.finding import Finding
from labkit.lab import Lab, find_lab, has_instructor, instructor
from labkit.replay.anonymous import Mask
from labkit.replay.ending import ending_of, ran_out_of_time
from labkit.replay.packing import packed_code
from labkit.replay.page import MAX_STEPS, Replay, page_html
from labkit.running.locating import load_submission
from labkit.running.process import Limits
from labkit.running.runs import Runner
from labkit.running.submission import Submission
from labkit.running.trace import Trace
from labkit.search.diagnose import MOST_PLACEMENTS, examine, explain
from labkit.search.symptoms import Symptom

FIRST_LOOK = 2 * MOST_PLACEMENTS  # steps: as far as a finding in feedback can lie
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
    lab, submission = runner.lab, runner.submission
    answer = known_answer(lab.name, rows)
    trace, finding = _examined(runner, rows, answer)
    replay = replay_of(runner, trace, title, submission.entry, finding)
    replay = replace(replay, code=packed_code(submission, trace), output=trace.output)
    if not (trace.ending or trace.truthy or finding or answer or has_instructor(lab.name)):
        doubt = "No solution of this puzzle is stored, so that answer was not checked."
        replay = replace(replay, ending=f"{replay.ending} {doubt}")
    if trace.elsewhere and not finding:
        copy = f"The write at {trace.elsewhere} went to another board, which is not shown."
        replay = replace(replay, ending=f"{replay.ending} {copy}")
    if anonymous:
        error = trace.ending.message if trace.ending and trace.ending.kind == "error" else ""
        return Mask(submission, lab.symbols).replay(replay, error)
    return replay


def _examined(
    runner: Runner, rows: Sequence[str], answer: Sequence[str] | None
) -> tuple[Trace, Finding | None]:
    """Examine a short run, and a long one only if that was cut off with no step proved wrong."""
    short, finding = examine(runner, rows, answer, FIRST_LOOK)
    if finding or not (short.ending and short.ending.kind == "steps"):
        return short, finding
    trace, finding = examine(runner, rows, answer, runner.lab.replay_steps)
    if len(trace.writes) >= MAX_STEPS and not finding and _is_short_case(runner.lab.name, rows):
        return short, explain(runner, short, Symptom("ran on"), answer)
    # Recording slows a search down, so a long one is not to blame for running out of time.
    return trace, None if ran_out_of_time(trace) else finding


def _is_short_case(lab: str, rows: Sequence[str]) -> bool:
    """Return whether a handout's checks have this puzzle, and a plain search of it is short."""
    ready = ready_cases_file(lab)
    groups = read_cases(lab, ready).groups.values() if ready.exists() else ()
    cases = (case for group in groups for case in group if case.rows == list(rows))
    return any(0 < case.placements < MOST_PLACEMENTS for case in cases)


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
