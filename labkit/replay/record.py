"""Recording a three-in-a-row solver at work."""

from pathlib import Path

from labkit.kit import THREE
from labkit.labs.three_in_a_row.rows import Rows, broken_rules
from labkit.replay.page import CUT_OFF, MAX_STEPS, Replay
from labkit.running.process import Limits
from labkit.running.runner import BoardRun, Runner
from labkit.running.submission import load_submission
from labkit.text import counted


def record(rows: Rows, name: str, solver: Path, label: str = "") -> Replay:
    """Run a solver on a board in a child process, and return the replay of whatever it did."""
    runner = Runner(load_submission(THREE, solver), Limits(output_mb=128))
    (run,) = runner.run_boards([rows], placements=2 * MAX_STEPS, steps=MAX_STEPS)
    ending, tone = _ending(run, runner)
    writes = [index * 3 + "-BW".index(color) for index, color in run.writes]
    subtitle = f"Backtracking by {label or solver.name}"
    return Replay(name, subtitle, "-BW", "".join(rows), ending, tone, writes, output=run.output)


def _ending(run: BoardRun, runner: Runner) -> tuple[str, str]:
    if run.ending and run.ending.kind == "steps":
        return CUT_OFF, "plain"
    if run.ending:
        return f"The solver {runner.describe(run.ending)}", "bad"
    returned = f"findSolution returned {run.answer}"
    if run.answer not in ("True", "False"):
        return f"{returned}, not True or False.", "bad"
    if run.truthy and (broken := broken_rules(run.rows)):
        return f"{returned}, but {broken[0]}.", "bad"
    if run.truthy:
        return f"Solved: {returned}.", "good"
    if left := "".join(run.start).count("-") - "".join(run.rows).count("-"):
        return f"{returned}, but never reset {counted(left, 'cell')} to empty.", "bad"
    return f"{returned}: it found no solution, and left the board as it was.", "plain"
