"""A violation: one sentence of the lab text that a run was seen to break. It holds no English."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from labkit.diagnosis.rules import Breach

# The ids are stored with results and with instructors' comments, so they never change.
CRASHED = "crashed"
STOPPED = "stopped"
ENDLESS_LOOP = "endless-loop"
CIRCLES = "circles"
REPEATED_CALL = "repeated-call"
TOO_LONG = "too-long"
GAVE_UP = "gave-up"
MISSED_VALUE = "missed-value"
DROPPED_RESULT = "dropped-result"
UNFINISHED = "unfinished"
SKIPPED_CELL = "skipped-cell"
ACCEPTED = "accepted"
NO_PRUNING = "no-pruning"
CHANGED_GIVEN = "changed-given"
LEFT_BEHIND = "left-behind"
NOT_BOOLEAN = "not-boolean"
OTHER_GRID = "other-grid"
NO_BACKTRACKING = "no-backtracking"
CARRIED_OVER = "carried-over"


@dataclass(frozen=True)
class Violation:
    """What was broken, and when. A step is the moment after so many writes."""

    id: str
    step: int  # at which it is certain
    since: int = 0  # the step at which it began: that of the placement that it is about
    cell: int | None = None
    symbol: str = ""
    breach: Breach | None = None
    call: int | None = None  # the number of the call that it is about
    details: Mapping[str, object] = field(default_factory=dict)  # whatever else its words need

    @property
    def cells(self) -> list[int]:
        """The cells to look at."""
        if self.breach:
            return list(self.breach.cells)
        return [] if self.cell is None else [self.cell]
