"""Telling the parent what happens: one JSON value a line, on a stream that students do not have."""

from __future__ import annotations

import os
import sys
from json import dumps
from os import _exit, fstat, getpid, write
from types import CodeType, FrameType

from labkit.running.child import hooks

TYPE_CHECKING = False  # importing typing would slow every start
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import NoReturn

    from labkit.running.messages import Event, Job

HOME = os.getcwd() + os.sep
BATCH = 500


class Stopped(BaseException):
    """Unwinds a job that has ended, in a process that is to do another."""


class Run:
    """The job in progress, and how far it has come."""

    job: Job = {}
    changed: dict[str, bytes | CodeType] = {}  # the text or the code to use for a file, by its path
    stream = 1
    process = 0
    unsent: list[Event] = []
    at_the_end: list[Callable[[], None]] = []  # each sends what it has kept back
    started = 0.0  # the processor's time
    has_begun = False  # the student's code has been asked for
    leave: Callable[[], NoReturn] | None = None  # what ends a job, if the process is to go on
    placements = 0
    writes = 0
    lines_read = 0
    reserve = b""  # given back to make room for reporting a MemoryError


def send(event: Event) -> None:
    """Report an event now, after those that are waiting."""
    events, Run.unsent = [*Run.unsent, event], []
    if getpid() != Run.process:  # a copy that the student's code forked
        _exit(0)
    data = dumps(events).encode() + b"\n"
    while data:
        data = data[write(Run.stream, data) :]


def note(event: Event) -> None:
    """Report an event soon."""
    if len(Run.unsent) < BATCH:
        Run.unsent.append(event)
    else:
        send(event)


def flush() -> int:
    """Write out what the student has printed, and return how many bytes that is in all."""
    for stream in (sys.stdout, sys.stderr):
        try:  # noqa: SIM105 - contextlib is slow to import
            stream.flush()
        except Exception:
            pass
    return fstat(2).st_size


def is_own(frame: FrameType) -> bool:
    """Return whether a frame runs the student's code."""
    return frame.f_code.co_filename.startswith(HOME)


def own_frames(frame: FrameType | None) -> list[FrameType]:
    """Return the student's frames among this one and its callers, innermost first."""
    frames = []
    while frame:
        if is_own(frame):
            frames.append(frame)
        frame = frame.f_back
    return frames


def short_name(file: str) -> str:
    """Return a file's name as the student knows it."""
    return file.removeprefix(HOME).replace(os.sep, "/")


def place(frame: FrameType | None) -> tuple[str, int]:
    """Return the innermost file and line of the student's own, from this frame outward."""
    while frame and not is_own(frame):
        frame = frame.f_back
    if frame is None:
        return "", 0
    line = frame.f_lineno
    if not line:  # the jump that closes a loop has no line, so take the last one before it
        lines = [n for start, _, n in frame.f_code.co_lines() if n and start <= frame.f_lasti]
        line = lines[-1] if lines else frame.f_code.co_firstlineno
    return short_name(frame.f_code.co_filename), line


def raised_at(error: BaseException) -> tuple[str, int]:
    """Return the innermost file and line of the student's own that an exception came through.

    Any line may be the one that goes too deep, so then it is the first that came round most often.
    """
    places, step = [], error.__traceback__
    while step:
        if is_own(step.tb_frame):
            places.append((short_name(step.tb_frame.f_code.co_filename), step.tb_lineno or 0))
        step = step.tb_next
    if places and isinstance(error, RecursionError):
        times = {one: places.count(one) for one in set(places)}
        most = max(times.values())
        return next(one for one in places if 2 * times[one] > most)
    return places[-1] if places else ("", 0)


def stop(
    ending: str, at: tuple[str, int] = ("", 0), message: str = "", error: str = ""
) -> NoReturn:
    """Report why the run ends, and where, and end it. `error` is the type of an exception."""
    send({"ending": ending, "message": message[:300], "file": at[0], "line": at[1], "error": error})
    finish()


def finish() -> NoReturn:
    """Send all that is still to be sent, and end the job."""
    hooks.release()
    sys.setrecursionlimit(sys.getrecursionlimit() + 100)  # the student's calls may have used it up
    while Run.at_the_end:
        Run.at_the_end.pop(0)()
    if Run.leave:
        Run.leave()
    _exit(0)


def stop_here(ending: str) -> NoReturn:
    """Stop at the student's line that led to this call."""
    hooks.release()
    flush()
    stop(ending, place(sys._getframe()))


def stop_for(error: BaseException) -> NoReturn:
    """Stop because the student's code raised this."""
    hooks.release()
    Run.reserve = b""
    at = raised_at(error)
    flush()
    kind = type(error).__name__
    if isinstance(error, SyntaxError):
        if str(error.filename).startswith(HOME):
            at = short_name(str(error.filename)), error.lineno or 0
        stop("error", at, f"{kind}: {error.msg}", kind)
    if isinstance(error, SystemExit):
        stop("exit", at)
    if isinstance(error, MemoryError):
        stop("memory", at)
    if isinstance(error, RecursionError):  # whose last words tell of the line that it came on
        stop("error", at, f"{kind}: maximum recursion depth exceeded", kind)
    stop("error", at, f"{kind}: {error}".replace(HOME, "").removesuffix(": "), kind)
