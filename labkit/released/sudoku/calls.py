"""Recording a program's first calls, when that was a kind of run of its own."""

from collections.abc import Mapping, Sequence

from labkit.labs.sudoku import tracing
from labkit.labs.sudoku.tracing import SudokuTrace
from labkit.running.runs import Runner

FIRST_CALLS = 8000


def every_call(
    runner: Runner, values: Sequence[str], force: Mapping[int, str] | None = None, after: str = ""
) -> SudokuTrace:
    nothing = tracing.Search("", {})  # type: ignore[typeddict-item]
    runner = runner.adding({"outside": True})
    return tracing.trace(
        runner, [" ".join(values)], calls=True, force=force, search=nothing, after=after
    )
