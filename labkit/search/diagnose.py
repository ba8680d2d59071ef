"""From a run to its finding."""

from collections.abc import Sequence

from labkit.running.runs import Runner
from labkit.running.trace import MAX_STEPS, Trace
from labkit.search.finding import Finding


def examine(
    runner: Runner, rows: Sequence[str], answer: Sequence[str] | None, steps: int = MAX_STEPS
) -> tuple[Trace, Finding | None]:
    """Return the trace of a search on this very puzzle, and its first wrong step, if one is proved.

    `answer` is a solution of the puzzle, where one is known.
    """
    trace = runner.lab.trace(runner, rows, 2 * steps, calls=True, steps=steps)
    rules = runner.lab.rules(len(rows))
    places = []
    if trace.ending and trace.ending.kind != "steps":
        kind, places = "Your search did not return.", [trace.ending.place] * bool(trace.ending.file)
        evidence = f"It {runner.describe(trace.ending)}"
    elif trace.truthy and (faults := rules.faults("".join(trace.rows))):
        kind, evidence = "Your search accepted a wrong grid.", f"{faults[0]}."
    elif answer and not trace.ending and not trace.truthy:
        kind, evidence = "Your search gave up.", "This puzzle has a solution."
    else:
        return trace, None
    return trace, Finding(kind, [evidence], list(rows), places=[*places], step=len(trace.writes))
