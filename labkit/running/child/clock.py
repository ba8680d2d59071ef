"""Stopping a hang. Time is the processor's, so that a busy machine takes none of it away."""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]  # `signal` is slow to import
import _thread
import faulthandler
import sys
from time import process_time, sleep

from labkit.running.child import hooks
from labkit.running.child.loops import Probe, is_idle
from labkit.running.child.report import Run, place, stop

TICK = 0.02
SECONDS_PER_PLACEMENT = 0.001  # a search that is getting somewhere earns more time
FIRST_PROBE = 0.015


def start_clock() -> None:
    """Watch the calling thread from another."""

    def probe(number: int, frame: object) -> None:
        if hooks.can_borrow():
            Probe(sys._getframe(), seconds=0.03 + (process_time() - Run.started) / 20)

    signal.signal(signal.SIGTERM, probe)
    sys.setswitchinterval(0.001)  # or the watcher waits 5 ms whenever it wants to run
    Run.started = process_time()
    _set_alarm()
    _thread.start_new_thread(_watch, (_thread.get_ident(), probe))


def _set_alarm() -> None:
    """Some operations, such as 9**9**9, let no other thread run. These alarms need none."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, Run.job["seconds"] + 0.1)
    else:
        faulthandler.dump_traceback_later(Run.job["seconds"] + 3, exit=True, file=Run.stream)


def _watch(thread: int, probe: object) -> None:
    idle = last = progress_at = 0.0
    progress = (0.0, 0)
    next_probe = FIRST_PROBE
    while True:
        sleep(TICK)
        _set_alarm()
        now = process_time()
        idle, last = (idle + TICK if now - last < TICK / 20 else 0), now
        if progress != (Run.started, Run.placements):
            progress = Run.started, Run.placements
            progress_at = now if Run.placements else Run.started
        unearned = now - Run.started - Run.placements * SECONDS_PER_PLACEMENT
        frame, stalled = sys._current_frames()[thread], now - progress_at
        if stalled > FIRST_PROBE and is_idle(frame) and _thread._count() == 1:
            stop("time", place(frame), "nothing changed")
        is_hung_again = (
            place(frame) == tuple(Run.job.get("hung", ())) and stalled > Run.job["if_hung"]
        )
        if is_hung_again or max(idle, stalled, unearned) > Run.job["seconds"]:
            stop("time", place(frame))
        del frame  # or its variables would outlive their call
        if stalled > next_probe and signal.getsignal(signal.SIGTERM) is probe:
            next_probe *= 5
            _thread.interrupt_main(signal.SIGTERM)  # no real signal: it only calls the handler
