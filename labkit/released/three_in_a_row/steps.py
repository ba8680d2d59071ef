"""Which steps of the lab's algorithm a solver shows to work, on boards that are always the same."""

from collections.abc import Sequence

from labkit.labs.three_in_a_row.rows import rules, transposed
from labkit.released.search import feats, habits
from labkit.released.search.trials import UNDER_WAY, Trials
from labkit.running.runs import Runner
from labkit.running.trace import Trace

BLANK = ["------"] * 6
RIGHT = "BWWBWB BBWWBW WWBWBB BWBBWW WBWBBW WBBWWB"
# Each is full, and breaks one rule in its rows alone.
WITH_THREE = "BBWWBW BWBBWW WBWWBB WBBBWW BWWBWB WWBWBB"
MISCOUNTED = "BWBWBB BBWWBW WWBBWB BBWBWW WWBWBW WBWBWB"
# No search meets a dead end in these.
NEARLY_FULL = (
    "-WWBWB BBWWBW WWBWBB BWBBWW WBWBBW WBBWWB",
    "BWWBWB BBWWBW WWBWBB BWBBWW WBWBBW WBBWW-",
    "BWWBWB B-WWBW WWBWBB BW-BWW WBWB-W WBBWWB",
    "BWWBWB BBWWBW W-BWBB BWB-WW WBWBBW WBBWWB",
    "BWB- WBWB B-WB -BBW",
)
# In these it must go back two cells or more, by rows or columns and with either color first.
WITH_DEAD_ENDS = ("--B- --W- -WW- B---", "BB-BWW W-B-WB --BW-- B--B-W -W--WB -BW---")
UNSOLVABLE = ("B-W- --W- B--B W---", "BWBB-- --B--B B----W --WW-B BWWBBW -B-W--")
# As the only line with givens, each makes blue in its first cell break just one rule.
TRAPS = {"three alike": "-BB---", "too many of a color": "-B-B-B"}

RECURSES = "recurses after a placement, or keeps a stack of its own"
KEEPS = "goes on from placements that keep both rules"
PRUNES = "never recurses from a placement that breaks a rule"
ACCEPTS = "accepts a full board that is a solution"
STOPS = "stops with the solution on the board"
SUCCEEDS = "passes True back from the full board"
FAILS = "returns False when its search finds no solution"
RESTORES = "leaves the board as it was when it returns False"


def steps(runner: Runner) -> dict[str, bool]:
    """Return, for each step, whether a run shows it to work."""
    trials = Trials(runner)
    own = Evidence(trials)
    shown = own.steps()
    if feats.depth(own.blank) < UNDER_WAY and (found := trials.with_a_stand_in(own.blank)):
        helped, tests = Evidence(found[0]), found[1]
        if tests and helped.searches:  # so what the helper turned down was kept from a real search
            shown = own.steps(searches=True)
        unaided = {step: shown[step] for step in (KEEPS, ACCEPTS)}
        shown = {step: shown[step] or works for step, works in helped.steps().items()} | unaided
    if not own.searches and feats.recursed(own.blank, placing=False):
        return max(shown, own.steps_on_a_copy(), key=lambda some: sum(some.values()) / len(some))
    return shown


class Evidence:
    """A solver's runs on all of the boards."""

    def __init__(self, trials: Trials) -> None:
        self.blank = trials.run(BLANK, 40, calls=True)
        self.traps = {
            f"a {kind} with {fault}": trials.run(self._facing_it(view([line, *BLANK[1:]])), 6)
            for kind, view in (("row", list), ("column", transposed))
            for fault, line in TRAPS.items()
        }
        self.easy = [trials.run(rows.split(), calls=True) for rows in NEARLY_FULL]
        self.hard = [trials.run(rows.split()) for rows in WITH_DEAD_ENDS]
        self.unsolvable = [trials.run(rows.split()) for rows in UNSOLVABLE]
        self.accepts = trials.run(RIGHT.split()).truthy
        self.rejects = {
            fault: all(feats.gave_up(trials.run(view(rows.split()))) for view in (list, transposed))
            for fault, rows in zip(TRAPS, (WITH_THREE, MISCOUNTED), strict=True)
        }
        self.runs = [self.blank, *self.traps.values(), *self.easy, *self.hard, *self.unsolvable]
        self.steered: list[Trace] = []
        if max(map(feats.retreat, self.runs)) < 2:
            self.steered += filter(None, [trials.turned_back(self.blank)])
        self.retreat = max(map(feats.retreat, self.runs + self.steered))
        self.searches = self.retreat > 0 or any(map(feats.recursed, self.runs))

    def steps(self, searches: bool = False) -> dict[str, bool]:
        """Return the steps that its writes show. `searches` says that other runs showed that."""
        runs = self.runs + self.steered
        searches |= self.searches
        goes_on = any(feats.depth(run) > 1 for run in runs)
        prunes = searches and (goes_on or not self.searches)
        failed = [run for run in runs if run.writes and feats.gave_up(run)]
        undoes = any(map(feats.emptied, runs))
        return {
            "finds an empty cell, and places a color in it": any(run.writes for run in runs),
            "moves on to another empty cell": goes_on,
            "reaches the first and last row and column": self._reaches_the_edges(),
            KEEPS: feats.depth(self.blank) >= UNDER_WAY and any(map(_filled_several, self.easy)),
            RECURSES: searches,
            **{
                f"does not recurse from {trap}": prunes and self._avoided(run)
                for trap, run in self.traps.items()
            },
            PRUNES: prunes and not any(map(_went_on_in_vain, self.runs)),
            "tries the other color when the first is not viable": any(
                feats.tried_another(run) or self._chose_the_other(run) for run in runs
            ),
            "tries the other color when the search beyond the first fails": self.retreat > 0,
            "goes back several cells when it has to": self.retreat > 1,
            "sets a cell back to EMPTY when both colors fail": undoes
            and not any(map(habits.left_behind, runs)),
            "turns back when both colors fail": (undoes or self.retreat > 0)
            and not any(map(feats.skipped, runs)),
            **self._judging(searches),
            STOPS: any(feats.solved(run, rules(len(run.start))) for run in self.easy),
            SUCCEEDS: searches and any(run.truthy and _filled_several(run) for run in self.easy),
            FAILS: any(run in failed for run in self.unsolvable + self.steered),
            RESTORES: bool(failed) and all(run.rows == run.start for run in failed),
        }

    def steps_on_a_copy(self) -> dict[str, bool]:
        """Return the steps that its answers show, for a search that cannot be watched."""
        fails = all(map(feats.gave_up, self.unsolvable))
        succeeds = any(run.truthy for run in self.hard)
        return {
            "recurses": True,
            "searches on the board that it is given": False,
            "returns True where few cells are empty": fails and all(r.truthy for r in self.easy),
            "returns True where a search must go back": fails and succeeds,
            **self._judging(searches=False),
            STOPS: any(feats.solved(run, rules(len(run.start))) for run in self.easy),
            FAILS: fails and succeeds,
            RESTORES: fails and succeeds and all(r.rows == r.start for r in self.unsolvable),
        }

    def _judging(self, searches: bool) -> dict[str, bool]:
        """Return the steps about a full board. A fixed answer shows none of them."""
        is_meant = searches or (self.accepts and any(self.rejects.values()))
        verdicts = {f"rejects a full board with {f} in a line": r for f, r in self.rejects.items()}
        verdicts = {ACCEPTS: self.accepts} | verdicts
        return {step: is_meant and is_right for step, is_right in verdicts.items()}

    @property
    def _first(self) -> tuple[int, str]:
        """The cell that the solver starts with, and the color."""
        return next(iter(self.blank.writes), (0, "B"))

    def _facing_it(self, rows: Sequence[str]) -> list[str]:
        """Return a trap turned to the corner and the color that the solver starts with."""
        cell, color = self._first
        row, column = divmod(cell, 6)
        turned = [line[::-1] if column > 2 else line for line in (rows[::-1] if row > 2 else rows)]
        return [line.replace("B", color) for line in turned]

    def _avoided(self, trap: Trace) -> bool:
        """Return whether it came to a trap, and did not go on from it."""
        corner = _corner(self._first[0])
        met = any(cell == corner for cell, _ in trap.writes) or feats.gave_up(trap)
        vain = habits.placements_in_vain(trap, rules(6))
        return met and not any(trap.writes[found.broken - 1][0] == corner for found in vain)

    def _chose_the_other(self, run: Trace) -> bool:
        cell, color = self._first
        other = "W" if color == "B" else "B"
        return run in self.traps.values() and (_corner(cell), other) in run.writes

    def _reaches_the_edges(self) -> bool:
        reached = set()
        for run in self.runs:
            size = len(run.start)
            for cell, _ in run.writes:
                lines = enumerate(divmod(cell, size))
                reached |= {(axis, line > 0) for axis, line in lines if line in (0, size - 1)}
        return len(reached) == 4


def _corner(cell: int) -> int:
    """Return the corner of a 6x6 that is nearest to a cell."""
    return 30 * (cell // 6 > 2) + 5 * (cell % 6 > 2)


def _filled_several(run: Trace) -> bool:
    return feats.depth(run) == "".join(run.start).count(run.empty) > 1


def _went_on_in_vain(run: Trace) -> bool:
    return any(habits.placements_in_vain(run, rules(len(run.start))))
