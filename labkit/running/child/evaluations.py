"""Recording what each expression of the student's came to, so that a value can be followed back.

`instrument.py` has every expression pass through `evaluated`. Only the last evaluations are kept,
and they are sent when the run ends.
"""

from __future__ import annotations

import sys
from collections import defaultdict, deque
from types import FrameType

from labkit.running.child.calls import COMPREHENSIONS, Recorder
from labkit.running.child.report import Run, is_own, send, short_name, stop_here
from labkit.running.child.values import PLAIN, contents, show, spelling, truth_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Node = tuple[str, int, bool]  # its file, its number there, and whether to describe an object
    Description = tuple[str, str, bool | None, int, str, list[str] | None]

MOST_KEPT = 36_000
MOST_MADE = 360_000  # after which a run is stopped
TIMES_OUTSIDE = 10  # that each expression is recorded outside a search, unless the job asks for all
_DESCRIBE = "labkit.describe"


class Evaluations:
    """The evaluations so far. Setting a class's attribute is slow, so there is one object."""

    def __init__(self) -> None:
        self.count = self.before_the_puzzle = 0
        self.has_begun = False
        self.flip: int | None = None  # in a run with one, nothing is kept
        self.stop_at = MOST_MADE  # the count at which the run has gone on long enough
        self.last = MOST_MADE  # however often it writes
        self.writes = 0  # as of the latest evaluation
        self.kept: deque[tuple[Any, ...]] = deque()
        self.times_outside: dict[Node, int] | None = None  # None if all are recorded
        self.frames: dict[FrameType, int] = {}
        self.objects: dict[int, object] = {}  # by id: kept alive, so that no other gets the same
        self.description: Description = "", "", None, 0, "", None  # of the latest object


LOG = Evaluations()


def begin() -> None:
    """Tell that the program gets a puzzle now."""
    LOG.before_the_puzzle = LOG.count
    if "from_the_start" in Run.job:
        LOG.last = LOG.stop_at = LOG.count + Run.job["from_the_start"]
    send("begin")


def evaluated(node: Node, value: Any) -> Any:
    """Record the value of a node of a file's syntax tree, and return it.

    This runs for every expression, while Python is tracing, so each line of it counts.
    """
    log, stack = LOG, Recorder.stack
    if not log.has_begun:
        _start_recording()
    if Run.writes != log.writes:
        _after_a_write()
    if not stack and log.times_outside is not None and _is_muted(node, log.times_outside):
        return value
    number = log.count
    log.count = number + 1
    if log.flip is not None:
        return not value if number == log.flip else value
    if number >= log.stop_at:
        stop_here("steps")

    frame = sys._getframe(1)
    frame_number = log.frames.get(frame)
    if frame_number is None:
        frame_number = _number_of(frame)
    moment = frame_number, stack[-1].number if stack else -1, log.writes, Recorder.count
    reads = Recorder.reads
    if reads:
        Recorder.reads = 0
    if type(value) in PLAIN:  # it cannot change, so it is described only if it is still kept
        log.kept.append((number, node, moment, reads, value, None))
        return value
    identity = id(value)
    log.objects[identity] = value
    if node[2]:
        sys.audit(_DESCRIBE, value)
        description = log.description
    else:
        description = "", type(value).__name__, None, identity, "", None
    log.kept.append((number, node, moment, reads, None, description))
    return value


_UNRECORDED: Any = {}.get  # which returns its second argument, and is not traced
RECORDERS: dict[Node, Callable[[Node, Any], Any]] = defaultdict(lambda: evaluated)
"""What each node's value passes through."""


def _is_muted(node: Node, times: dict[Node, int]) -> bool:
    """Count a value outside the search. Past the last that is wanted, no Python code sees more."""
    times[node] = times.get(node, 0) + 1
    if times[node] > TIMES_OUTSIDE:
        RECORDERS[node] = _UNRECORDED
    return times[node] > TIMES_OUTSIDE


def _start_recording() -> None:
    LOG.has_begun, LOG.flip = True, Run.job.get("flip")
    if Run.job.get("outside") is False:
        LOG.times_outside = {}
        Recorder.when_entered = RECORDERS.clear
    if LOG.flip is None:
        LOG.kept = deque(maxlen=max(Run.job["evaluations"], MOST_KEPT))
        _set_the_stop()
        Run.at_the_end.append(_send_all)
        sys.addaudithook(_describe_untraced)


def _after_a_write() -> None:
    LOG.writes, LOG.times_outside = Run.writes, None
    _set_the_stop()


def _set_the_stop() -> None:
    LOG.stop_at = min(LOG.last, LOG.count + Run.job.get("idle", MOST_MADE))


def _number_of(frame: FrameType) -> int:
    """Return what tells one run of a function from another. A comprehension is part of one."""
    while frame.f_code.co_name in COMPREHENSIONS and frame.f_back and is_own(frame.f_back):
        frame = frame.f_back
    return LOG.frames.setdefault(frame, len(LOG.frames))


def caught(node: Node) -> None:
    """Record the exception that an `except` has just taken."""
    error = sys.exc_info()[1]
    line, step = 0, error.__traceback__ if error else None
    while step:
        if short_name(step.tb_frame.f_code.co_filename) == node[0]:
            line = step.tb_lineno
        step = step.tb_next
    if LOG.kept:
        frame = _number_of(sys._getframe(1))
        call = Recorder.stack[-1].number if Recorder.stack else -1
        moment = frame, call, Run.writes, Recorder.count
        message = str(error)[:120] if type(error).__module__ == "builtins" else ""
        description = message, type(error).__name__, None, line, "", None
        LOG.kept.append((LOG.count, node, moment, 0, None, description))
    LOG.count += 1


def _describe_untraced(event: str, arguments: tuple[Any, ...]) -> None:
    """Describe a value in an audit hook. Python does not trace those, so it is far quicker."""
    if event == _DESCRIBE:
        LOG.description = _described(arguments[0])


def _described(value: object) -> Description:
    """Return a value's text, type, truth, identity, symbols and items."""
    identity = 0 if type(value) in PLAIN else id(value)
    symbols = spelling(value, Run.job["symbols"], len(Run.job.get("puzzle", ())) or -1)
    return show(value), type(value).__name__, truth_of(value), identity, symbols, contents(value)


def _wanted() -> list[tuple[Any, ...]]:
    """Return the last evaluations: as many as the job asks, or back to its step if they reach."""
    kept = list(LOG.kept)
    first = max(len(kept) - Run.job["evaluations"], 0)
    if "since" in Run.job and first:
        steps = [moment[2] for _, _, moment, *_ in kept[: first + 1]]
        earlier = sum([step < Run.job["since"] for step in steps])
        has_its_start = kept[0][0] <= LOG.before_the_puzzle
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
        evaluations.append((number, *node[:2], *moment, *description, reads))
    send(("evaluations", LOG.before_the_puzzle, evaluations, LOG.count > LOG.stop_at))
