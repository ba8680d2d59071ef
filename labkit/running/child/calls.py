"""Recording the trace: each write to the grid and, if the job asks, the student's own calls."""

from __future__ import annotations

import sys
from types import FrameType

from labkit.running.child import hooks
from labkit.running.child.report import HOME, Run, note, place, send, short_name, stop_here
from labkit.running.child.values import contents, lasting_state, show, truth_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

IDLE_LINES = 150_000  # with no write; after them, a loop is suspected
MOST_LINES = 60  # of one call: the last that it ran
DEEPEST = 4000 if sys.version_info >= (3, 11) else 2000  # recursion, in any run
COMPREHENSIONS = ("<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>")
_PART_OF_THE_CALLER = ("<module>", *COMPREHENSIONS)
_IS_FUNCTION, IS_GENERATOR = 0x1, 0x20


class OpenCall:
    """A call that has not returned."""

    def __init__(self, number: int, frame: FrameType) -> None:
        self.number = number
        self.frame = frame
        self.lines: list[int] = []
        self.reads = 0  # a bit for each cell
        self.raised = False
        self.receiver: object = None  # its first argument, if values are recorded


class Recorder:
    """The calls so far."""

    count = 0
    stack: list[OpenCall] = []
    reads = 0  # a bit for each cell that was read since the last evaluation
    idle_lines: int | None = None  # since the last write; None if another counts them
    when_cut: Callable[[], None] | None = None
    when_entered: Callable[[], None] | None = None  # as an outermost call begins


def start_recording() -> None:
    """Record calls from here on, up to the number that the job asks for."""
    Recorder.count, Recorder.stack = 0, []
    if Run.job.get("calls"):
        note(("state", lasting_state()))
        Recorder.idle_lines = 0
        hooks.trace(on_call)


def limit_recursion(cells: int) -> None:
    """Allow only the depth that a search of so many cells needs, to keep an endless one short."""
    sys.setrecursionlimit(min(DEEPEST, 300 + 10 * cells))


def wrote(cell: int, symbol: str, at: tuple[str, int] | None = None) -> None:
    """Record a change to the grid, made at this place or else by the running line."""
    if Run.writes == Run.job["steps"]:
        stop_here("steps")
    Run.writes += 1
    if Recorder.idle_lines:
        Recorder.idle_lines = 0
    write = cell * len(Run.job["symbols"]) + Run.job["symbols"].index(symbol)
    if not Run.job.get("calls"):
        note(write)
    else:  # sent at once, so that even a crash of Python itself leaves the steps before it
        report = send if Run.writes < 1000 else note
        report(("write", write, *(at or place(sys._getframe()))))


def read(cells: int) -> None:
    """Record that the running call looked at some cells, given as a bit for each."""
    Recorder.reads |= cells
    if Recorder.stack:
        Recorder.stack[-1].reads |= cells


def is_the_kits(frame: FrameType) -> bool:
    """Return whether a frame is of the child's own modules, which have no files. This is quick."""
    return "__file__" not in frame.f_globals


def is_a_call(frame: FrameType) -> bool:
    """Return whether a frame is a function of the student's, as they would see it."""
    code = frame.f_code
    own = code.co_filename.startswith(HOME)
    return own and bool(code.co_flags & _IS_FUNCTION) and code.co_name not in _PART_OF_THE_CALLER


def is_resumed(frame: FrameType) -> bool:
    """Return whether a frame that is entered is a generator going on after a `yield`."""
    code = frame.f_code
    return bool(code.co_flags & IS_GENERATOR) and frame.f_lineno != code.co_firstlineno


def on_call(frame: FrameType, event: str, argument: object) -> Any:
    """Record the start of a call. This is a trace function, for `hooks.trace`."""
    if is_the_kits(frame) or not is_a_call(frame):
        return None
    if Recorder.count == Run.job["calls"]:
        hooks.release()
        cut()
        return None
    return record_call(frame)


def cut() -> None:
    """Tell that no more calls are recorded."""
    Recorder.stack = []
    note(("cut",))
    if Recorder.when_cut:
        Recorder.when_cut()


def record_call(frame: FrameType) -> Any:
    """Record the start of a call of the student's, and return the trace function for the rest."""
    if Recorder.count == Run.job.get("last_call", -2) + 1:
        stop_here("steps")
    code, variables = frame.f_code, frame.f_locals
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    arguments = [show(variables[name], name) for name in names[:8] if name in variables]
    defined = short_name(code.co_filename), code.co_firstlineno
    yields = bool(code.co_flags & IS_GENERATOR)
    note(("call", code.co_name[:60], arguments, yields, *defined, *place(frame.f_back)))
    if is_resumed(frame):
        note(("resumed",))
    call = OpenCall(Recorder.count, frame)
    if "evaluations" in Run.job and names and names[0] in variables:
        call.receiver = variables[names[0]]
        _tell_items(call, is_after=False)
    if Recorder.when_entered and not Recorder.stack:
        Recorder.when_entered()
    Recorder.stack.append(call)
    Recorder.count += 1
    return in_call


def _tell_items(call: OpenCall, is_after: bool) -> None:
    """Tell what the object of a method holds, if it is a small container."""
    items = contents(call.receiver)
    if items is not None:
        note(("items", is_after, items))


def in_call(frame: FrameType, event: str, argument: object) -> Any:
    """Record a line, an exception or the return of the innermost call."""
    if not Recorder.stack or Recorder.stack[-1].frame is not frame:
        return None
    call = Recorder.stack[-1]
    if event == "line":
        call.raised = False
        call.lines.append(frame.f_lineno)
        if len(call.lines) > 50 * MOST_LINES:
            call.lines = _latest(call.lines)
        if Recorder.idle_lines is not None:
            _count_an_idle_line()
    elif event == "exception":
        ends_a_loop = isinstance(argument, tuple) and argument[0] is StopIteration
        call.raised = not ends_a_loop or frame.f_code.co_name == "__next__"
    elif event == "return":
        Recorder.stack.pop()
        _tell_items(call, is_after=True)
        result = "" if call.raised and argument is None else show(argument)
        truth = truth_of(argument) if result else None
        note(("return", result, place(frame)[1], _latest(call.lines), call.reads, truth))
    return None  # which keeps the frame's trace function, even if a Probe has just taken its place


def _count_an_idle_line() -> None:
    """Give up the hooks in what may be an endless loop, so that the clock can prove it one."""
    Recorder.idle_lines = (Recorder.idle_lines or 0) + 1
    if Recorder.idle_lines == IDLE_LINES:
        hooks.release()
        cut()


def _latest(lines: list[int]) -> list[int]:
    """Return each line once, in the order of their last runs."""
    return list(dict.fromkeys(reversed(lines)))[:MOST_LINES][::-1]


def returning(value: object) -> object:
    """Return what the job forces the running call to return, or else the call's own value."""
    if not Recorder.stack:
        return value
    call, force = Recorder.stack[-1], Run.job["force"]
    if str(~call.number) in force:
        force[call.frame.f_code] = force[str(~call.number)]
    forced = force.get(str(call.number), force.get(call.frame.f_code))
    return value if forced is None else eval(forced, {})
