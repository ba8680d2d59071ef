"""Stopping a course's own check that hangs, asks for input or skips, so that no student pays."""

import _thread
import io
import runpy
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import NoReturn

import pytest

from labkit.errors import KitError
from labkit.paths import PACKAGE

SECONDS = 10  # for a check's own code, unless [limits] has check_seconds
WITH_THE_STUDENTS = 12  # times that, with the runs of the student's program counted in
AFTER_A_HANG = 0.1  # of the time, for a check that has hung before
TICK = 0.05

_have_hung: set[str] = set()


class BrokenCheck(BaseException):
    """A check did what no check may. An `except Exception` of its own does not catch this."""


class _NoKeyboard(io.StringIO):
    def readline(self, size: int | None = -1, /) -> NoReturn:
        raise BrokenCheck("asks for input")

    read = readline


@contextmanager
def guarded(name: str, seconds: float = SECONDS) -> Iterator[None]:
    """Raise BrokenCheck if the code within hangs, asks for input or skips."""
    allowed = seconds * AFTER_A_HANG if name in _have_hung else seconds
    own_ticks = all_ticks = 0

    def tick(number: int, frame: FrameType | None) -> None:
        nonlocal own_ticks, all_ticks
        all_ticks += 1
        own_ticks += not _is_in_the_kit(frame)
        if max(own_ticks, all_ticks / WITH_THE_STUDENTS) * TICK > allowed:
            _have_hung.add(name)
            own_ticks = all_ticks = 0  # so that the check's own cleaning up can run
            raise BrokenCheck("does not finish, and was stopped")

    keyboard, sys.stdin = sys.stdin, _NoKeyboard()
    try:
        with _ticking(tick):
            yield
    except (pytest.skip.Exception, pytest.xfail.Exception):
        raise BrokenCheck("is skipped, but a check must pass or fail") from None
    finally:
        sys.stdin = keyboard


def what_broke(error: BaseException, file: Path) -> str:
    """Return words to follow the name of a check, with the last line of its file that ran."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if Path(frame.filename) == file]
    place = f"{file.name}:{lines[-1]}" if lines else file.name
    if isinstance(error, BrokenCheck):
        return f"({place}) {error}"
    if isinstance(error, pytest.FixtureLookupError):
        return f"({place}) asks for {error.argname}, but there is no such fixture"
    return f"({place}) raised {type(error).__name__}: {error}"


def require_importable(files: list[Path]) -> None:
    """Raise KitError for a file of checks that cannot be imported, before anyone is graded."""
    for file in files:
        path, known = sys.path[:], set(sys.modules)
        sys.path.insert(0, str(file.parent))
        try:
            with guarded(str(file)):
                runpy.run_path(str(file), run_name=file.stem)
        except (Exception, BrokenCheck, SystemExit) as error:
            raise KitError(f"{file} cannot be imported: it {what_broke(error, file)}") from None
        finally:
            sys.path[:] = path
            for name in sys.modules.keys() - known:
                if file.parent in Path(getattr(sys.modules[name], "__file__", "") or "").parents:
                    del sys.modules[name]


def _is_in_the_kit(frame: FrameType | None) -> bool:
    """Return whether the kit is at work for the check, as when it waits for a student's program."""
    while frame:
        if frame.f_code.co_filename.startswith(_AT_WORK):
            return True
        frame = frame.f_back
    return False


_AT_WORK = tuple(str(PACKAGE / name) for name in ("running", "diagnosis", "labs"))


@contextmanager
def _ticking(tick: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    """Have a function called again and again, by a signal, which can interrupt a wait."""
    if threading.current_thread() is not threading.main_thread():  # no other gets signals
        yield
        return
    has_a_timer = sys.platform != "win32" and hasattr(signal, "setitimer")
    number = signal.Signals["SIGALRM" if has_a_timer else "SIGTERM"]
    before = signal.signal(number, tick)
    stop = _start_timer() if has_a_timer else _start_thread(number)
    try:
        yield
    finally:
        stop()
        signal.signal(number, before)


def _start_timer() -> Callable[[], object]:
    assert sys.platform != "win32"
    signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
    return lambda: signal.setitimer(signal.ITIMER_REAL, 0)


def _start_thread(number: signal.Signals) -> Callable[[], object]:
    done = threading.Event()

    def beat() -> None:
        while not done.wait(TICK):
            _thread.interrupt_main(number)

    def stop() -> None:
        done.set()
        thread.join()

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    return stop
