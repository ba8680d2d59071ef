"""Recording a solver at work."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from labkit.checks.cases import known_answer
from labkit.lab import Lab
from labkit.replay.page import CUT_OFF, MAX_STEPS, Replay
from labkit.running.process import Limits
from labkit.running.runs import Runner
from labkit.running.submission import load_submission
from labkit.search.diagnose import examine


def record_search(
    lab: Lab, rows: Sequence[str], name: str, solver: Path, label: str = ""
) -> Replay:
    """Run a solver on a puzzle in a child process, and return the replay of whatever it did."""
    with closing(Runner(lab, load_submission(lab.name, solver), Limits(output_mb=128))) as runner:
        trace, finding = examine(runner, rows, known_answer(lab.name, rows), MAX_STEPS)
    if finding:
        ending, tone = " ".join([finding.kind, *finding.evidence]), "bad"
    elif trace.ending:
        ending, tone = CUT_OFF, "plain"
    elif trace.truthy:
        ending, tone = f"Solved: {lab.function} returned {trace.answer}.", "good"
    else:
        ending, tone = f"{lab.function} returned {trace.answer}: it found no solution.", "plain"
    writes = [cell * len(lab.symbols) + lab.symbols.index(symbol) for cell, symbol in trace.writes]
    subtitle = f"Backtracking by {label or solver.name}"
    return Replay(
        name, subtitle, lab.symbols, "".join(rows), ending, tone, writes, output=trace.output
    )
