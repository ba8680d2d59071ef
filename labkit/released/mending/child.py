"""In the child process: putting many rewrites through the probes, with a budget of lines for each.

Lines are counted, not seconds, so every machine rejects the same rewrites. The rewrites share a
process with one another, which is good enough here: the sieve only chooses, and the checks decide.
"""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]
import builtins
import io
import os
import re
import sys
from collections.abc import Callable
from time import process_time
from types import FrameType

from labkit.running.child.report import HOME, Run, send, short_name, stop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Attempt = Callable[[dict[str, Any]], bool]

MOST_RUNAWAYS = 2
_CATCH_ALL = re.compile(r"except\s*(?:BaseException\s*)?:")  # it would swallow a Halt


class Halt(BaseException):
    """Ends a probe. Its argument is the kind of ending."""


class Trial:
    """The probe in progress."""

    lines_left = 0
    reached: set[tuple[str, int]] | None = None  # if they are being noted
    reply = ""
    ending: list[object] = []


def sift(attempt: Attempt) -> None:
    """Do the job. `attempt` runs the program on one probe's task, and returns whether it passed."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # the clock is not to look for loops
    job: Any = Run.job
    for name, text in job["texts"].items():
        _use(name, text)
    if "tries" not in job:
        _survey(attempt, job["probes"])
    for name, patches in job.get("tries", ()):
        text = job["texts"][name]
        for start, end, new in sorted(patches, reverse=True):
            text = text[:start] + new + text[end:]
        _use(name, text)
        send(_try(attempt, job["probes"]))
        _use(name, job["texts"][name])
    stop("finished")


def halt(kind: str) -> Any:
    """End the probe in progress."""
    raise Halt(kind)


def _use(name: str, text: str) -> None:
    text = _CATCH_ALL.sub("except Exception:", text)
    Run.changed[os.path.join(HOME, *name.split("/"))] = text.encode("utf-8", "replace")


def _survey(attempt: Attempt, probes: list[dict[str, Any]]) -> None:
    """Tell how each probe goes, and which lines it reaches, until a few have run away."""
    runaways = 0
    for probe in probes:
        Trial.reached = set()
        seen: Any = {"seen": _run(attempt, probe), "why": Trial.ending}
        seen["lines"] = [[short_name(file), line] for file, line in sorted(Trial.reached)]
        send(seen | {"reply": Trial.reply[-5000:], "work": probe["lines"] - Trial.lines_left})
        runaways += Trial.lines_left < 0
        if runaways == MOST_RUNAWAYS:
            break


def _try(attempt: Attempt, probes: list[dict[str, Any]]) -> Any:
    """Run probes until one that is needed fails. That one goes second, for the tries to come."""
    passed, work = [], 0
    for place, probe in enumerate(probes):
        if _run(attempt, probe):
            passed.append(probe["number"])
        work += probe["lines"] - Trial.lines_left
        if probe["number"] not in passed and (probe["needed"] or probe["essential"]):
            if probe["needed"]:
                passed = []
                probes.insert(min(place, 1), probes.pop(place))
            break
    return {"passed": passed, "work": work}


def _run(attempt: Attempt, probe: dict[str, Any]) -> bool:
    Run.started, Run.placements = process_time(), 0
    Trial.lines_left, Trial.reply, Trial.ending = probe["lines"], "", []
    sys.stdout = sys.stderr = io.TextIOWrapper(io.BytesIO(), "utf-8", "replace", write_through=True)
    builtins.input = lambda prompt="": halt("input")
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__file__", "")).startswith(HOME) and module.__spec__:
            del sys.modules[name]
    sys.settrace(_on_call)
    try:
        return attempt(probe["task"])
    except BaseException as error:
        sys.settrace(None)
        note_ending(error)
        return False
    finally:
        sys.settrace(None)


def note_ending(error: BaseException) -> None:
    """Keep what stopped the program, and the innermost line of the student's that it stopped at."""
    at, step = ("", 0), error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename.startswith(HOME):
            at = short_name(step.tb_frame.f_code.co_filename), step.tb_lineno or 0
        step = step.tb_next
    kind = (
        str(error) if isinstance(error, Halt) else "exit" if isinstance(error, SystemExit) else ""
    )
    message = "" if kind else f"{type(error).__name__}: {error}"[:300]
    Trial.ending = [kind or "error", message, *at]


def _on_call(frame: FrameType, event: str, argument: object) -> Any:
    if frame.f_code.co_filename.startswith(HOME):
        return _count if Trial.reached is None else _note
    return None


def _count(frame: FrameType, event: str, argument: object) -> None:
    Trial.lines_left -= 1
    if Trial.lines_left < 0:
        raise Halt("time")


def _note(frame: FrameType, event: str, argument: object) -> None:
    assert Trial.reached is not None
    Trial.reached.add((frame.f_code.co_filename, frame.f_lineno or 0))
    _count(frame, event, argument)
