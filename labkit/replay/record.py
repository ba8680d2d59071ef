"""Recording a program at work."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from labkit.checks.cases import known_answer
from labkit.lab import Lab, find_lab, has_instructor
from labkit.replay.anonymous import Mask
from labkit.replay.packing import packed_code
from labkit.replay.page import CUT_OFF, MAX_STEPS, Replay, page_html
from labkit.running.process import Limits
from labkit.running.runs import Runner
from labkit.running.submission import Submission, load_submission
from labkit.running.trace import Trace
from labkit.search.diagnose import examine
from labkit.search.finding import Finding
from labkit.text import counted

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
    trace, finding = examine(runner, rows, answer, MAX_STEPS)
    replay = _replay(runner, trace, finding, title, submission.entry)
    replay = replace(replay, code=packed_code(submission, trace), output=trace.output)
    if replay.tone == "plain" and not (trace.ending or answer or has_instructor(lab.name)):
        doubt = "No answer is stored for this puzzle, so it may or may not have one."
        replay = replace(replay, ending=f"{replay.ending} {doubt}")
    if anonymous:
        error = trace.ending.message if trace.ending and trace.ending.kind == "error" else ""
        return Mask(submission, lab.symbols).replay(replay, error)
    return replay


def demonstration(lab: Lab, rows: Sequence[str], title: str, model: Path, label: str) -> Replay:
    """Return the replay of a model answer. It holds the writes, and nothing of the program."""
    with closing(Runner(lab, load_submission(lab.name, model), LIMITS)) as runner:
        trace = lab.trace(runner, rows, 2 * MAX_STEPS, steps=MAX_STEPS)
        return _replay(runner, trace, None, title, label)


def _replay(runner: Runner, trace: Trace, finding: Finding | None, title: str, by: str) -> Replay:
    symbols = runner.lab.symbols
    writes = [cell * len(symbols) + symbols.index(symbol) for cell, symbol in trace.writes]
    ending, tone = _ending(runner, trace, finding)
    return Replay(
        title,
        f"Backtracking by {by}",
        symbols,
        "".join(trace.start),
        ending,
        "bad" if finding else tone,
        writes,
        lab=runner.lab.name,
        finding=finding,
    )


def _ending(runner: Runner, trace: Trace, finding: Finding | None) -> tuple[str, str]:
    """Return how a run ended, and the tone to say that in. It repeats nothing of the finding."""
    if trace.ending and trace.ending.kind == "steps":
        return CUT_OFF, "plain"
    if trace.ending:
        happened = runner.what_happened(trace.ending).rstrip(".")
        where = f", at {trace.ending.place}" if trace.ending.file else ""
        detail = " ".join(trace.ending.message.split()).rstrip(".") or happened
        if finding and detail in " ".join(" ".join(finding.evidence).split()):
            return f"The run ends here{where}.", "bad"
        return f"The program {happened}{where}.", "bad"
    returned = f"The search returned {trace.answer}"
    cells = "".join(trace.rows)
    if trace.empty not in cells:
        if faults := runner.lab.rules(len(trace.rows)).faults(cells):
            return f"{returned}, and {faults[0]}.", "bad" if trace.truthy else "plain"
        if finding:
            return f"{returned}, with the board solved.", "bad"
        return f"Solved. {returned}.", "good"
    if trace.rows == trace.start and not trace.truthy:
        return f"{returned}: it found no solution, and left the board as it was.", "plain"
    left = counted(cells.count(trace.empty), "cell")
    return f"{returned}, with {left} empty.", "bad" if trace.truthy else "plain"
