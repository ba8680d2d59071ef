"""Recording what each expression of the student's came to, so that a value can be followed back.

`code.py` has every expression pass through `evaluated`. Only the last evaluations are kept, and
they are sent when the run ends.
"""

from __future__ import annotations

import sys
from collections import deque
from types import FrameType

from labkit.running.child.calls import COMPREHENSIONS, Recorder
from labkit.running.child.report import Run, is_own, send, short_name, stop_here
from labkit.running.child.values import PLAIN, contents, show, spelling, truth_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Description = tuple[str, str, bool | None, int, str, list[str] | None]

MOST_KEPT = 36_000
TIMES_THOSE_KEPT = 30  # a run is stopped after so many more evaluations than it asks for
TIMES_OUTSIDE = 10  # that each expression is recorded outside a search, unless the job asks for all
_DESCRIBE = "labkit.describe"


class Evaluations:
    """The evaluations so far."""

    count = 0
    before_the_puzzle = 0
    writes = since_a_write = 0
    kept: deque[tuple[Any, ...]] = deque()
    times_outside: dict[tuple[str, int], int] = {}
    frames: dict[FrameType, int] = {}
    objects: dict[int, object] = {}  # by id: kept alive, so that no other gets the same
    description: Description  # of the latest object


def begin() -> None:
    """Tell that the program gets a puzzle now."""
    Evaluations.before_the_puzzle = Evaluations.count
    send("begin")


def evaluated(node: tuple[str, int], value: Any, is_shown: bool) -> Any:
    """Record the value of a node of a file's syntax tree, and return it."""
    number = Evaluations.count
    Evaluations.count += 1
    if "flip" in Run.job:
        return not value if number == Run.job["flip"] else value
    if number == 0:
        Evaluations.kept = deque(maxlen=max(Run.job["evaluations"], MOST_KEPT))
        Run.at_the_end.append(_send_all)
        sys.addaudithook(_describe_untraced)
    if number == TIMES_THOSE_KEPT * Run.job["evaluations"]:
        stop_here("steps")
    if not Recorder.stack and Run.job.get("outside") is False and not Run.writes:
        times = Evaluations.times_outside[node] = Evaluations.times_outside.get(node, 0) + 1
        if times > TIMES_OUTSIDE:
            return value

    if Run.writes != Evaluations.writes:
        Evaluations.writes, Evaluations.since_a_write = Run.writes, 0
    Evaluations.since_a_write += 1
    if Evaluations.since_a_write == Run.job.get("idle"):
        stop_here("steps")

    frame = sys._getframe(1)
    while frame.f_code.co_name in COMPREHENSIONS and frame.f_back and is_own(frame.f_back):
        frame = frame.f_back
    frame_number = Evaluations.frames.setdefault(frame, len(Evaluations.frames))
    call = Recorder.stack[-1].number if Recorder.stack else -1
    moment = frame_number, call, Run.writes, Recorder.count
    if type(value) in PLAIN:  # it cannot change, so it is described only if it is still kept
        Evaluations.kept.append((number, node, moment, Recorder.reads, value, None))
    else:
        identity = id(value)
        Evaluations.objects[identity] = value
        Evaluations.description = "", type(value).__name__, None, identity, "", None
        if is_shown:
            sys.audit(_DESCRIBE, value)
        description = Evaluations.description
        Evaluations.kept.append((number, node, moment, Recorder.reads, None, description))
    Recorder.reads = 0
    return value


def caught(node: tuple[str, int]) -> None:
    """Record the exception that an `except` has just taken."""
    error = sys.exc_info()[1]
    line, step = 0, error.__traceback__ if error else None
    while step:
        if short_name(step.tb_frame.f_code.co_filename) == node[0]:
            line = step.tb_lineno
        step = step.tb_next
    if Evaluations.kept:
        frame = Evaluations.frames.setdefault(sys._getframe(1), len(Evaluations.frames))
        call = Recorder.stack[-1].number if Recorder.stack else -1
        moment = frame, call, Run.writes, Recorder.count
        message = str(error)[:120] if type(error).__module__ == "builtins" else ""
        description = message, type(error).__name__, None, line, "", None
        Evaluations.kept.append((Evaluations.count, node, moment, 0, None, description))
    Evaluations.count += 1


def _describe_untraced(event: str, arguments: tuple[Any, ...]) -> None:
    """Describe a value in an audit hook. Python does not trace those, so it is far quicker."""
    if event == _DESCRIBE:
        Evaluations.description = _described(arguments[0])


def _described(value: object) -> Description:
    """Return a value's text, type, truth, identity, symbols and items."""
    identity = 0 if type(value) in PLAIN else id(value)
    symbols = spelling(value, Run.job["symbols"], len(Run.job.get("puzzle", ())) or -1)
    return show(value), type(value).__name__, truth_of(value), identity, symbols, contents(value)


def _wanted() -> list[tuple[Any, ...]]:
    """Return the last evaluations: as many as the job asks, or back to its step if they reach."""
    kept = list(Evaluations.kept)
    first = max(len(kept) - Run.job["evaluations"], 0)
    if "since" in Run.job and first:
        steps = [moment[2] for _, _, moment, *_ in kept[: first + 1]]
        earlier = sum([step < Run.job["since"] for step in steps])
        has_its_start = kept[0][0] <= Evaluations.before_the_puzzle
        if earlier or has_its_start:
            first = max(earlier - 1, 0)
    return kept[first:]


def _send_all() -> None:
    plain: dict[tuple[type, object], Description] = {}
    evaluations: list[Any] = []
    for number, node, moment, reads, value, description in _wanted():
        if description is None:
            key = type(value), value
            if key not in plain:
                plain[key] = _described(value)
            description = plain[key]
        evaluations.append((number, *node, *moment, *description, reads))
    send(("evaluations", Evaluations.before_the_puzzle, evaluations))
