"""Proving a loop endless: it comes round with all that it reads just as it was before.

A proof stops a run long before the time limit would, and cannot fail a slow program. Whatever
could make two rounds differ unseen, such as the clock, chance or a file, means no proof.
"""

from __future__ import annotations

import _ast
import _thread
from collections import deque
from functools import cache
from time import process_time
from types import FrameType, FunctionType, MethodType, ModuleType

from labkit.running.child import hooks
from labkit.running.child.code import tree_of
from labkit.running.child.instrument import children, nodes
from labkit.running.child.report import (
    HOME,
    Run,
    flush,
    is_own,
    own_frames,
    place,
    short_name,
    stop,
    stop_here,
)
from labkit.running.child.values import attributes, show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PLAIN = (str, int, float, bool, bytes, type(None), range)
_COLLECTIONS = (list, tuple, set, frozenset, deque, bytearray)
_UNSTEADY = {"open", "id", "eval", "exec", "vars", "globals", "locals", "getattr", "hash"}


class _Unknown(Exception):
    """A value's state cannot be seen."""


class Probe:
    """Watches the running `while` loops for a moment, and ends the run if one is endless."""

    def __init__(self, frame: FrameType | None, seconds: float) -> None:
        frames = [own for own in own_frames(frame) if _loops_around(own)]
        if not frames or _thread._count() > 1:  # one thread is the clock's
            return
        self._deadline = process_time() + seconds
        self._names: set[str] = set()  # all that the lines seen so far read
        self._states: dict[tuple[FrameType, range], dict[object, int]] = {}  # the placements then
        self._events = 0
        self._running = set(own_frames(frame))
        self._give_back = hooks.borrow(own_frames(frame), self._on_line, self._on_call)

    def _give_up(self) -> None:
        self._give_back()
        self._deadline = 0

    def _on_call(self, frame: FrameType, event: str, function: Any) -> None:
        """Start afresh after any call whose result may not follow from its arguments."""
        if event == "call":
            steady = is_own(frame) or frame.f_code.co_filename.startswith("<labkit")
        elif event == "c_call" and is_own(frame):
            owner = function.__self__
            if isinstance(owner, ModuleType):
                steady = owner.__name__ in ("builtins", "math")
                steady &= function.__name__ not in _UNSTEADY
            else:
                steady = isinstance(owner, (*_PLAIN, *_COLLECTIONS, dict))
        else:
            return
        if not steady:
            self._states.clear()

    def _on_line(self, frame: FrameType, event: str, argument: object) -> Any:
        if not is_own(frame) or not self._deadline:
            return None
        self._events += 1
        if self._events % 64 == 0 and process_time() > self._deadline:
            self._give_up()
            return frame.f_trace if frame in self._running else None
        if event == "line":
            try:
                self._step(frame)
            except (_Unknown, RecursionError):
                self._states.clear()
        return self._on_line

    def _step(self, frame: FrameType) -> None:
        loops, reads = _outline(frame.f_code.co_filename)
        line = frame.f_lineno
        if not reads.get(line, self._names) <= self._names:
            self._names |= reads[line]
            self._states.clear()
        for watched, lines in list(self._states):
            if watched is frame and line not in lines:
                del self._states[watched, lines]
        if line in loops and frame in self._running:
            self._events |= 63  # a state takes long to copy, so look at the clock next
            states = self._states.setdefault((frame, loops[line]), {})
            state = frame.f_lasti, Run.lines_read, self._state(frame)
            if states.get(state, Run.placements) < Run.placements and "placements" in Run.job:
                stop_here("placements")  # as it would be in the end
            if state in states:
                self._report(frame)
            states[state] = Run.placements

    def _report(self, frame: FrameType) -> None:
        loops, reads = _outline(frame.f_code.co_filename)
        read = {name for line in loops[frame.f_lineno] for name in reads.get(line, ())}
        shown = ((name, show(value, "?")) for name, value in frame.f_locals.items() if name in read)
        values = ", ".join([f"{name} = {text}" for name, text in shown if text != "?"][:4])
        flush()
        at = short_name(frame.f_code.co_filename), frame.f_lineno
        stop("time", at, f"nothing changed ({values})" if values else "nothing changed")

    def _state(self, frame: FrameType) -> object:
        """Return a copy of all that the names read can lead to."""
        copier = _Copier(self._names)
        return copier.named(frame.f_locals), copier.named(frame.f_globals)


class _Copier:
    """Copies values into tuples that can be compared, following only the names that are read."""

    def __init__(self, names: set[str]) -> None:
        self._names = names
        # By id: in which turn a value was met, and the value, so that no other can take its id.
        self._seen: dict[int, tuple[int, object]] = {}

    def named(self, variables: Any) -> object:
        """Return a copy of those variables that are read. Raises _Unknown."""
        read = [name for name in sorted(self._names) if name in variables]
        return tuple((name, self._copy(variables[name])) for name in read)

    def _copy(self, value: Any) -> object:
        if type(value) in _PLAIN:
            return type(value), value
        if id(value) in self._seen:
            turn, _ = self._seen[id(value)]
            return turn
        self._seen[id(value)] = len(self._seen), value
        if isinstance(value, ModuleType):
            is_theirs = str(vars(value).get("__file__")).startswith(HOME)
            return self.named(vars(value)) if is_theirs else value
        if isinstance(value, type):
            return value, *(self.named(vars(kind)) for kind in value.__mro__)
        if isinstance(value, MethodType):
            return self._copy(value.__self__), self._copy(value.__func__)
        if isinstance(value, FunctionType):
            return value.__code__, self._function_state(value)
        if isinstance(value, staticmethod | classmethod):
            return self._copy(value.__func__)
        if _is_an_open_iterator(value):
            raise _Unknown
        held = attributes(value)
        parts = [self._copy(part) for part in self._without_counters(held)]
        if isinstance(value, dict):
            parts += map(self._copy, (*value.keys(), *value.values()))
        elif isinstance(value, _COLLECTIONS):
            parts += map(self._copy, value)
        elif not held and "__repr__" in vars(type(value)):
            parts.append(repr(value))
        return self._copy(type(value)), *parts

    def _without_counters(self, held: dict[str, object]) -> list[object]:
        """A number that no line reads is a counter, such as the Board's `placements`."""
        return [part for name, part in held.items() if name in self._names or type(part) is not int]

    def _function_state(self, function: FunctionType) -> object:
        """Return a copy of what one of the student's functions keeps or can reach."""
        if not function.__code__.co_filename.startswith(HOME):
            return None
        try:
            cells = [cell.cell_contents for cell in function.__closure__ or ()]
        except ValueError:
            raise _Unknown from None
        closure = dict(zip(function.__code__.co_freevars, cells, strict=True))
        own = self._copy([function.__defaults__, function.__kwdefaults__, vars(function)])
        return own, self.named(closure), self.named(function.__globals__)


def _is_an_open_iterator(value: object) -> bool:
    return hasattr(type(value), "__next__") and getattr(value, "closed", None) is not True


def is_idle(frame: FrameType | None) -> bool:
    """Return whether the student's code is in `while True: pass`, which no Probe hears from."""
    while frame and not is_own(frame):
        frame = frame.f_back
    return frame is not None and place(frame)[1] in _idle_lines(frame.f_code.co_filename)


@cache
def _idle_lines(path: str) -> set[int]:
    return {
        line
        for node in _statements(path)
        for loop in nodes(node)
        if isinstance(loop, _ast.While) and isinstance(loop.test, _ast.Constant) and loop.test.value
        if all(isinstance(part, _ast.Pass | _ast.Continue) for part in loop.body)
        for line in range(loop.lineno, (loop.end_lineno or 0) + 1)
    }


def _statements(path: str) -> list[Any]:
    try:
        with open(path, "rb") as file:
            return list(children(tree_of(file.read(), path)))
    except (OSError, SyntaxError, ValueError, RecursionError):
        return []


def _loops_around(frame: FrameType) -> bool:
    loops, _ = _outline(frame.f_code.co_filename)
    return any(frame.f_lineno is None or frame.f_lineno in lines for lines in loops.values())


@cache
def _outline(path: str) -> tuple[dict[int, range], dict[int, set[str]]]:
    """Return the lines of each `while` loop by its first, and the names that each line reads."""
    loops: dict[int, range] = {}
    reads: dict[int, set[str]] = {}
    waiting = _statements(path)
    for node in waiting:
        if isinstance(node, _ast.While):
            # A comprehension's own loop could come round on the same line.
            same_line = [n for n in nodes(node) if getattr(n, "lineno", 0) == node.lineno]
            if not any(type(n).__name__.endswith("Comp") for n in same_line):
                loops[node.lineno] = range(node.lineno, (node.end_lineno or 0) + 1)
        elif isinstance(node, _ast.Name | _ast.Attribute) and not isinstance(node.ctx, _ast.Store):
            for line in range(node.lineno, (node.end_lineno or 0) + 1):
                reads.setdefault(line, set()).add(getattr(node, "id", None) or node.attr)  # type: ignore[union-attr]
        elif isinstance(node, _ast.AugAssign) and not isinstance(node.value, _ast.Constant):
            node.target.ctx = _ast.Load()  # unlike a count, this can change what others hold
        if not _only_prints(node):
            waiting += children(node)
    return loops, reads


def _only_prints(node: Any) -> bool:
    calls = [n for n in nodes(node) if isinstance(n, _ast.Call)] if type(node) is _ast.Call else []
    return len(calls) == 1 and getattr(node.func, "id", "") == "print"
