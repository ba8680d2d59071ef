"""The caption of a replay's last step: how the run ended, as its trace has it."""

from labkit.diagnosis.finding import Finding
from labkit.diagnosis.violation import CRASHED, ENDLESS_LOOP, STOPPED
from labkit.running.runs import Runner
from labkit.running.trace import Trace
from labkit.text import counted


def ran_out_of_time(trace: Trace) -> bool:
    """Return whether a run was stopped by the clock, and not for a loop that was proved endless."""
    return bool(trace.ending and trace.ending.kind == "time" and not trace.ending.is_endless)


def cut_off(steps: int) -> str:
    """Return the ending of a search that is too long to record."""
    return f"Recording stopped after {steps:,} steps. The search was not finished."


def ending_of(runner: Runner, trace: Trace, finding: Finding | None) -> tuple[str, str]:
    """Return the caption and its tone. It repeats no error that the finding tells."""
    if trace.ending is None:
        return _answered(runner, trace, finding)
    where = f", at {trace.ending.place}" if trace.ending.file else ""
    if trace.ending.kind in ("steps", "placements"):
        return cut_off(len(trace.writes)), "plain"
    if ran_out_of_time(trace) and not finding:
        return f"{cut_off(len(trace.writes))} Its time ran out{where}.", "plain"
    happened = runner.what_happened(trace.ending).rstrip(".")
    if finding and finding.id in (CRASHED, STOPPED, ENDLESS_LOOP):
        return f"The run ends here{where}.", "bad"
    return f"The program {happened}{where}.", "bad"


def _answered(runner: Runner, trace: Trace, finding: Finding | None) -> tuple[str, str]:
    if finding and not trace.writes:
        return "No cell was changed.", "bad"
    if trace.unseen:
        return trace.unseen, "plain"
    # A lab may take the answer from what a program prints, so look at what the call gave.
    root = next((call for call in trace.calls[:1] if call.result == trace.answer), None)
    ended = f"{root.function} returned {root.result}" if root else "The search ended"
    cells, tone = "".join(trace.rows), "bad" if trace.truthy else "plain"
    if trace.rows == trace.start and not trace.truthy:
        return f"{ended}: it found no solution, and left the board as it was.", tone
    faults = runner.lab.rules(len(trace.rows)).faults(cells)
    if any(fault.rule == "empty" for fault in faults):
        return f"{ended} with {counted(cells.count(trace.empty), 'cell')} empty.", tone
    if faults:
        return f"{ended}, and {faults[0]}.", tone
    if finding:
        return f"{ended} with the board solved.", tone
    return f"Solved: {ended}." if root else "Solved.", "good"
