"""Which steps of the lab text a program shows to work, on puzzles that are always the same."""

from labkit.labs.sudoku import replies, tracing
from labkit.labs.sudoku.puzzles import DEAD_END, PROBE, PROBE_ANSWER, with_digit
from labkit.labs.sudoku.tracing import SudokuTrace
from labkit.released.search import feats, habits
from labkit.released.search.stalled import is_success
from labkit.released.sudoku.calls import every_call
from labkit.released.sudoku.candidates import wrongly_placed
from labkit.running.runs import Runner

PLACEMENTS = 200
# Each open cell has one candidate.
FORCED = "021894763496013528873256901312578094754960832960342175107489256649105387285637410"


def steps(runner: Runner) -> dict[str, bool]:
    """Return, for each step, whether a run shows it to work."""
    forced, probe, dead_end, full = (
        tracing.trace(runner, [puzzle], PLACEMENTS, calls=True, helpers=False)
        for puzzle in (FORCED, PROBE, DEAD_END, PROBE_ANSWER)
    )
    runs = (forced, probe)
    recurses = any(map(feats.recursed, runs))
    goes_back = feats.retreat(probe) > 0
    bad = every_call(runner, ["10", *with_digit(PROBE_ANSWER, 1, "3")[1:]])
    return {
        "reads a puzzle, and does not call a good one invalid": forced.began
        and not _says(forced, "invalid"),
        "calls a bad puzzle invalid": _says(bad, "invalid") and not _says(forced, "invalid"),
        "takes the first open cell": any(run.writes[:1] and run.writes[0][0] == 0 for run in runs),
        "moves on to another open cell": any(feats.depth(run) > 1 for run in runs),
        "recurses after a placement": recurses,
        "recurses on candidates only": recurses
        and all(wrongly_placed(run, node) is None for run in runs for node in run.nodes),
        "finds the one candidate of each open cell": any(
            "0" not in cells for cells in forced.grids()
        ),
        "tries another candidate when one fails": goes_back,
        "removes a digit that has failed": goes_back and not habits.left_behind(probe),
        "sees that a full grid is solved": recurses and any(map(is_success, full.nodes)),
        "prints the solution that its search has found": any(
            replies.solves("".join(run.start), run.reply) for run in runs
        ),
        'says "no solution" when no candidate is left': recurses and _says(dead_end, "no solution"),
    }


def _says(trace: SudokuTrace, words: str) -> bool:
    return replies.says(trace.reply, words, trace.greeting)
