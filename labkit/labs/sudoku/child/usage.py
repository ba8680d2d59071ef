"""Seeing what a program uses: the functions that run, and the library containers they change."""

from __future__ import annotations

import sys
from types import FrameType

from labkit.labs.sudoku.child.grids import name_of, paths
from labkit.running.child.report import Run, is_own, note, place, stop_here

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

RESIZING = {"append", "extend", "insert", "pop", "remove", "clear", "add", "discard", "update"}
RESIZING |= {"appendleft", "popleft"}
_KINDS = ("list", "bytearray", "array", "set", "deque")


class Usage:
    """Watches a whole run."""

    def __init__(self) -> None:
        self._searches: dict[int, bool] = {}  # by the id of a function's code
        self._told: set[object] = set()
        self._resized: dict[int, tuple[object, tuple[str, int]]] = {}  # before the search
        self._names: set[str] = set()  # all that the search and its helpers read
        self._open: list[FrameType] = []  # the calls of the search that are running
        self._entries = 0
        self._has_looked = False

    def on_event(self, frame: FrameType, event: str, argument: Any) -> None:
        """Take note of a call or a return. This is a profile function, for `hooks.profile`."""
        if event == "c_call":
            if argument.__name__ in RESIZING and is_own(frame):
                self._on_resize(frame, argument.__self__)
        elif event == "call":
            self._on_call(frame)
        elif event == "return" and self._open and self._open[-1] is frame:
            self._open.pop()
            if not (self._open or self._has_looked):
                self._has_looked = True
                self._look(frame)

    def _on_call(self, frame: FrameType) -> None:
        code = frame.f_code
        function = id(code)
        if function not in self._searches:
            self._searches[function] = name_of(frame) == Run.job["search"]
            self._told.add(code)  # so that its id stays its own
        if self._searches[function]:
            self._enter_the_search(frame)
        is_searching = bool(self._open)
        if self._is_new(function, is_searching) and is_own(frame):
            note(("ran", name_of(frame), is_searching))
            self._names.update(code.co_names if is_searching else ())

    def _enter_the_search(self, frame: FrameType) -> None:
        self._open.append(frame)
        self._entries += 1
        if self._entries == Run.job.get("steps"):
            stop_here("steps")

    def _on_resize(self, frame: FrameType, container: object) -> None:
        kind = next((k.__name__ for k in type(container).__mro__ if k.__name__ in _KINDS), "")
        if kind and container is not sys.path and container is not sys.argv:
            if not self._open and len(self._resized) < 2000:
                self._resized[id(container)] = container, place(frame)
            if self._is_new(place(frame), kind):
                note(("resized", *place(frame), kind))

    def _look(self, frame: FrameType) -> None:
        """Report the containers that a call of the search has names for."""
        for _, variable, path, values in paths([frame]):
            names = [variable, *(step[1] for step in path if step[0] in ("attribute", "chain"))]
            if (variable in frame.f_locals or variable in self._names) and (
                names[1:] == [] or names[-1] in self._names
            ):
                for value in values:
                    if id(value) in self._resized and self._is_new(self._resized[id(value)][1]):
                        note(("held", *self._resized[id(value)][1]))
                    is_container = isinstance(value, list | tuple | dict | set | frozenset)
                    if is_container and self._is_new(names[-1]):
                        note(("held", names[-1]))

    def _is_new(self, *facts: object) -> bool:
        is_new = facts not in self._told
        self._told.add(facts)
        return is_new
