"""Stopping a hang. Time is the processor's, so that a busy machine takes none of it away."""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]  # `signal` is slow to import
import _thread
import sys
from os import write
from time import process_time
from types import FrameType

from labkit.running.child import calls, hooks
from labkit.running.child.loops import Probe, is_idle
from labkit.running.child.report import Run, Stopped, own_frames, place, stop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

TICK = 0.02
SECONDS_PER_PLACEMENT = 0.001  # a search that is getting somewhere earns more time
FIRST_PROBE = 0.015
LOOKS_AT_ONE_CALL = 5
SOONER = 8  # times, for the first tick and the first probe of a program that is known to loop


class Clock:
    """What a process that outlives its job needs of the clock's thread."""

    running = _thread.allocate_lock()  # held for as long as the job lasts
    afterwards: Callable[[], None] | None = None  # for that thread to do then
    wants_the_hooks = False  # for good, to prove a watched run endless

    @staticmethod
    def stop() -> None:
        try:  # noqa: SIM105 - contextlib is slow to import
            Clock.running.release()
        except RuntimeError:  # it has been stopped already
            pass


def start_clock() -> None:
    """Watch the calling thread from another."""
    signal.signal(signal.SIGTERM, _probe)
    sys.setswitchinterval(0.001)  # or the watcher waits 5 ms whenever it wants to run
    Run.started = process_time()
    Clock.running = _thread.allocate_lock()
    Clock.running.acquire()
    _set_alarm()
    _thread.start_new_thread(_keep_time, (_thread.get_ident(),))


def cancel_alarm() -> None:
    """Keep the alarm of a job that has ended from going off."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, 0)


def _set_alarm() -> None:
    """Some operations, such as 9**9**9, let no other thread run. These alarms need none."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, Run.job["seconds"] + 0.1)
    else:  # the parent ends a process that uses up its time without a word
        write(Run.stream, b"\n")


def _probe(number: int, frame: object) -> None:
    if Clock.wants_the_hooks:
        Clock.wants_the_hooks = False
        hooks.release()
        calls.cut()
    if hooks.can_borrow():
        Probe(sys._getframe(), seconds=0.03 + (process_time() - Run.started) / 20)


def _keep_time(thread: int) -> None:
    sooner = SOONER if Run.job.get("may_loop") else 1
    watcher, wait = _Watcher(first_probe=FIRST_PROBE / sooner), TICK / sooner
    try:
        while not Clock.running.acquire(timeout=wait):
            wait = min(2 * wait, TICK)
            _set_alarm()
            watcher.look(sys._current_frames()[thread])
    except Stopped:
        pass
    if Clock.afterwards:
        Clock.afterwards()


class _Watcher:
    """Looks at a run once a tick, and stops it when its time is up."""

    def __init__(self, first_probe: float) -> None:
        self._last_look = 0.0  # in processor time
        self._waiting = 0.0  # for how long it has used none, in real time
        self._progress = (0.0, 0)
        self._progress_at = 0.0
        self._next_probe = first_probe
        self._innermost: list[FrameType] = []  # of the student's, at the last look
        self._looks_at_it = 0

    def look(self, frame: FrameType) -> None:
        now = process_time()
        self._waiting = self._waiting + TICK if now - self._last_look < TICK / 20 else 0
        self._last_look = now
        stalled = self._stalled_for(now)
        if stalled > FIRST_PROBE and is_idle(frame) and _thread._count() == 1:
            stop("time", place(frame), "nothing changed")

        earned = Run.placements * Run.job.get("per_placement", SECONDS_PER_PLACEMENT)
        if max(self._waiting, stalled, now - Run.started - earned) > Run.job["seconds"]:
            stop("time", place(frame))
        has_hung_here = list(place(frame)) in Run.job.get("hung", ())
        if has_hung_here and max(self._waiting, stalled) > Run.job["if_hung"]:
            stop("time", place(frame))

        if self._is_stuck_while_watched(frame) and stalled > 2 * TICK:
            Clock.wants_the_hooks, self._next_probe = True, 0
        is_due = stalled > self._next_probe and (hooks.can_borrow() or Clock.wants_the_hooks)
        if is_due and signal.getsignal(signal.SIGTERM) is _probe:
            self._next_probe = 5 * stalled
            _thread.interrupt_main(signal.SIGTERM)  # no real signal: it only calls the handler

    def _is_stuck_while_watched(self, frame: FrameType) -> bool:
        """Return whether a program that is known to loop has long stayed in one traced call."""
        if not (Run.job.get("may_loop") and hooks.Hooks.is_kept) or "evaluations" in Run.job:
            return False
        innermost = own_frames(frame)[:1]
        self._looks_at_it = self._looks_at_it + 1 if innermost == self._innermost else 0
        self._innermost = innermost
        return bool(innermost) and self._looks_at_it >= LOOKS_AT_ONE_CALL and self._waiting == 0

    def _stalled_for(self, now: float) -> float:
        """Return the time since the last placement, or else since the puzzle was begun."""
        if self._progress != (Run.started, Run.placements):
            self._progress = Run.started, Run.placements
            self._progress_at = now if Run.placements else Run.started
        return now - self._progress_at
