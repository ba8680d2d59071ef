"""Finding the search: the function that re-enters itself while a grid changes.

It reports every function that can reach a grid, and the parent chooses among them.
"""

from __future__ import annotations

from types import CodeType, FrameType

from labkit.labs.sudoku.child.grids import cells_of, find_views, name_of, values_of
from labkit.running.child.calls import IS_GENERATOR, is_a_call, is_resumed
from labkit.running.child.report import Run, note, own_frames, stop_here

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from labkit.running.messages import View

LOOK_AT = (1, 2, 4, 9)  # the re-entries at which to look for grids
FIRST_LOOKS = LOOK_AT[:2]  # which are enough once a grid has been seen to change
ENOUGH = 1500  # re-entries of one function
OFTEN = 9  # entries from outside, which is as many as a search row by row has
COMPARED = 200  # of those, once a grid has been seen to change
DEEPEST_COMPARED = 250  # of those that run at once; stepping over every cell takes fewer


class Function:
    """What has been seen of one of the student's functions."""

    def __init__(self) -> None:
        self.views: dict[int, View] = {}
        self.running: list[dict[int, str]] = []  # for each call, the grids that it began with
        self.entries = self.reentries = 0
        self.has_returned = self.searches = False


class Survey:
    """Watches a program while it answers one puzzle."""

    def __init__(self) -> None:
        self._puzzle = "".join(Run.job["puzzle"])
        self._functions: dict[CodeType, Function] = {}
        self._views = self._depth = 0
        self._began_with: dict[int, dict[int, str]] = {}  # the grids, by the id of a frame

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        """Look at the start of a call. This is a trace function, for `hooks.trace`."""
        function = self._functions.get(code := frame.f_code)
        if function is None:
            if not is_a_call(frame):
                return None
            function = self._functions[code] = Function()
        frame.f_trace_lines = False
        yields = code.co_flags & IS_GENERATOR
        if yields and is_resumed(frame):  # which is no new call
            function.running.append(self._began_with.get(id(frame), {}))
            return self._in_call
        if function.running:
            function.reentries += 1
            if function.reentries in (FIRST_LOOKS if function.searches else LOOK_AT):
                callers = {id(own.f_code): own for own in reversed(own_frames(frame))}
                callers.pop(id(frame.f_code))
                self._look(function, [frame, *reversed(callers.values())])
            if function.reentries == ENOUGH and function.searches:
                stop_here("steps")
        else:
            function.entries += 1
            if function.entries == OFTEN:
                note(("often", name_of(frame)))
        is_watched = 0 < function.reentries < (COMPARED if function.searches else ENOUGH)
        is_watched = is_watched and len(function.running) < DEEPEST_COMPARED
        function.running.append(self._compare(function, frame) if is_watched else {})
        if yields:
            self._began_with[id(frame)] = function.running[-1]
        if len(function.running) > self._depth:
            self._depth += 1
            note("deeper")
        return self._in_call

    def _in_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "return":
            function = self._functions[frame.f_code]
            del function.running[-1:]
            if Run.job["returns"] and not function.has_returned:
                function.has_returned = True
                self._look(function, [frame])
                for number, view in function.views.items():
                    if cells := self._read(view, frame):
                        note(("filled", number, self._puzzle.count("0") - cells.count("0")))
        return self._in_call

    def _look(self, function: Function, frames: list[FrameType]) -> None:
        known = [(view["line"], view["variable"], view["path"]) for view in function.views.values()]
        for view in find_views(frames, self._puzzle):
            if (view["line"], view["variable"], view["path"]) not in known and len(known) < 8:
                known.append((view["line"], view["variable"], view["path"]))
                function.views[self._views] = view
                self._views += 1
                note(("view", name_of(frames[0]), view))

    def _compare(self, function: Function, frame: FrameType) -> dict[int, str]:
        """Return the grids that a call begins with, and report those that have changed."""
        grids = {number: self._read(view, frame) for number, view in function.views.items()}
        for number, before in function.running[-1].items() if function.running else ():
            if before and grids[number] not in ("", before):
                function.searches = True
                note(("change", number))
        return grids

    def _read(self, view: View, frame: FrameType) -> str:
        cells = cells_of(view, values_of(view, frame))
        lost = sum(given not in ("0", cell) for given, cell in zip(self._puzzle, cells))  # noqa: B905
        return cells if lost < 20 else ""
