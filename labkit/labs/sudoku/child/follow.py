"""Recording the trace of a search that the survey has found.

The grid that counts is the one that the innermost call of the search sees. It is read when such a
call begins or ends, and after each line that can store a value. So in a program that copies, the
writes are those that turn the grid of one call into that of the next. It is not read within a
helper that lifts a digit to test it, so only what that leaves behind counts.
"""

from __future__ import annotations

import sys
from types import CodeType, FrameType

from labkit.labs.sudoku.child.grids import cells_of, name_of, values_of
from labkit.running.child import calls
from labkit.running.child.calls import IDLE_LINES
from labkit.running.child.loops import Probe
from labkit.running.child.report import Run, is_own, note, own_frames, place, short_name, stop_here
from labkit.running.child.values import show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

IDLE_CALLS = 200  # of the search that come and go with no write; the lab's makes a few
IDLE_DEPTH = 100  # more than stepping over every cell and trying every digit takes
SPARE_DEPTH = 60
CALLS_OUTSIDE = 8000  # to record before the search; enough for reading a puzzle and testing it


class Follower:
    """Watches a program's search of one puzzle."""

    def __init__(self) -> None:
        self._view = Run.job.get("view")
        self._cells = "".join([value if len(value) == 1 else "0" for value in Run.job["puzzle"]])
        self._values: list[Any] = []
        self._known: dict[CodeType, tuple[bool, frozenset[int]] | None] = {}
        self._depth = self._depth_of_the_write = 0
        self._idle = self._idle_calls = 0  # lines, and calls of the search, since the last write
        self._is_cut = False  # the trace holds no more calls, but it does hold writes
        self._was_a_grid = False  # when it was last read. A grid may be built up piece by piece
        self._holding = False  # a copy is the answer, and its callers' grids no longer matter
        self._lifting: FrameType | None = None  # the running call of a helper that lifts digits

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        """Record the start of a call. This is a trace function, for `hooks.trace`."""
        if "__file__" not in frame.f_globals:  # as in `calls.is_the_kits`, whose call would count
            return None
        function = frame.f_code
        if function not in self._known:
            stores = frozenset(Run.job["stores"].get(short_name(function.co_filename), ()))
            stores &= {line for _, _, line in function.co_lines()}
            is_search = name_of(frame) == Run.job["search"]
            self._known[function] = (is_search, stores) if is_own(frame) else None
        known = self._known[function]
        if known is None:
            return None
        is_search, stores = known
        if not (is_search or self._depth):
            is_wanted = Run.job.get("outside") and calls.Recorder.count < CALLS_OUTSIDE
            is_wanted = is_wanted or (Run.job.get("afterwards") and Run.writes > 0)
            return self._record(frame) if is_wanted else None
        if is_search:
            self._depth += 1
            self._holding = False
            self._read(frame, made_by=frame.f_back)
            self._count_an_idle_call()
        elif self._lifting is None and Run.job["lifters"] and name_of(frame) in Run.job["lifters"]:
            self._lifting = frame
        recorded = self._record(frame) if is_search or Run.job["helpers"] else None
        if not (is_search or stores or recorded or frame is self._lifting):
            return None
        return self._watch(is_search, stores, recorded)

    def _count_an_idle_call(self) -> None:
        """Cut short a search that calls itself again and again, and writes nothing."""
        self._idle_calls += 1
        deeper = self._depth - self._depth_of_the_write
        if self._idle_calls - deeper > IDLE_CALLS and Run.writes:
            stop_here("steps")
        if deeper == IDLE_DEPTH and Run.job.get("bottomless"):  # so that it ends now, not later
            sys.setrecursionlimit(len(own_frames(sys._getframe())) + SPARE_DEPTH)

    def _record(self, frame: FrameType) -> Any:
        """Record a call if the job asks and there is room, and return its trace function."""
        if not Run.job["calls"] or self._is_cut or not calls.is_a_call(frame):
            return None
        if calls.Recorder.count == Run.job["calls"]:
            self._cut()
            return None
        return calls.record_call(frame)

    def _cut(self) -> None:
        self._is_cut = True
        calls.cut()

    def _watch(self, is_search: bool, stores: frozenset[int], recorded: Any) -> Any:
        """Return the trace function for one call."""
        line = 0

        def in_call(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal line
            if line in stores or (is_search and event == "return"):
                self._read(frame, made_by=frame, line=line, is_a_store=line in stores)
            line = frame.f_lineno
            if recorded:
                recorded(frame, event, argument)
            if frame is self._lifting and event == "return":
                self._lifting = None
                self._read(frame, made_by=frame.f_back)
            if is_search and event == "return":
                self._leave(frame, has_succeeded=argument is True)
            self._idle += 1
            if self._idle == IDLE_LINES:
                self._cut()
                Probe(frame, seconds=0.3)
                return frame.f_trace
            return in_call

        return in_call

    def _leave(self, frame: FrameType, has_succeeded: bool) -> None:
        """Go back to the caller's grid, unless this one is the answer."""
        self._depth -= 1
        if not self._depth:
            note(("left",))
        elif "0" in self._cells and not has_succeeded:
            self._read(frame.f_back, made_by=frame.f_back)
        elif self._view and values_of(self._view, frame.f_back) != self._values:
            self._holding = True

    def _read(
        self,
        frame: FrameType | None,
        made_by: FrameType | None,
        line: int = 0,
        is_a_store: bool = False,
    ) -> None:
        """Record how the grid has changed. `line` did that, if it is not the one that runs now.

        Unless that line is a store, the changes may be older and only noticed now.
        """
        if self._holding or self._lifting or not self._view:
            return
        values = values_of(self._view, frame)
        if values == self._values:
            return
        cells = cells_of(self._view, values)
        is_this_lines_work = is_a_store and self._was_a_grid
        self._was_a_grid = bool(cells)
        if not cells:
            return
        old, order = self._values or values, self._view["order"]
        changed = [
            cell
            for cell, index in enumerate(order)
            if cells[cell] != self._cells[cell]
            or (cells[cell] == "0" and values[index] != old[index])
        ]
        emptied = [cell for cell in reversed(changed) if cells[cell] == "0"]
        self._values, self._cells = values, cells
        file, running = place(made_by)
        if is_this_lines_work and changed[1:]:
            note(("together", Run.writes + 1, Run.writes + len(changed), file, line))
        for cell in emptied + [cell for cell in changed if cells[cell] != "0"]:
            self._idle = self._idle_calls = 0
            self._depth_of_the_write = self._depth
            calls.wrote(cell, cells[cell], (file, line or running))
            value = values[order[cell]]
            if cells[cell] == "0" and repr(value) not in self._view["blanks"]:
                note(("odd", Run.writes, show(value)))
            Run.placements += cells[cell] != "0"
            if Run.placements > Run.job["placements"]:
                stop_here("placements")
