"""Doing job after job in one process, where there is no `fork`.

A forked job ends by exiting. Here it is first cut off from its output and its reports, so that
nothing more of it is seen, and then unwound by an exception. After that, all that it changed is
put back. If it did what cannot be put back, or will not unwind, the process ends after all.
"""

from __future__ import annotations

import _locale
import _signal as signal  # type: ignore[import-not-found]
import _thread
import gc
import os
import sys
from time import monotonic, sleep

from labkit.running.child import hooks
from labkit.running.child.clock import Clock
from labkit.running.child.code import plain_code
from labkit.running.child.report import HOME, Run, Stopped
from labkit.running.child.snapshot import Snapshot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

GRACE = 1  # seconds for a job to unwind. A slower one costs a new process, and nothing else
_UNWIND = signal.SIGABRT  # never really sent: it only names a handler
_LASTING_EVENTS = {"os.putenv", "os.unsetenv", "os.fork", "os.system", "subprocess.Popen"}
# Modules in C that keep nothing for a later import to find. Any other might.
_STATELESS = {
    "_ast", "_bisect", "_blake2", "_bz2", "_contextvars", "_datetime", "_hashlib", "_heapq",
    "_interpreters", "_lzma", "_opcode", "_pickle", "_posixsubprocess", "_queue", "_sha2",
    "_sha512", "_statistics", "_string", "_struct", "_suggestions", "_sysconfig", "_tokenize",
    "_typing", "_uuid", "_weakrefset", "_winapi", "_wmi", "_zstd", "array", "atexit", "binascii",
    "cmath", "errno", "fcntl", "grp", "math", "msvcrt", "pwd", "select", "unicodedata", "zlib",
}  # fmt: skip


class Reuser:
    """Runs jobs in this process, and leaves it as it was."""

    def __init__(self, kit: list[object]) -> None:
        """`kit` is the child's own modules, which no import can reach."""
        self._kit = kit
        self._nowhere = os.open(os.devnull, os.O_RDWR)
        self._output = os.dup(2)
        self._reports = Run.stream
        self._job_reports = os.dup(Run.stream)
        self._audit_hooks: list[Callable[[str, Any], object]] = []
        self._modules: set[str] = set()  # those in the snapshot
        self._snapshot = Snapshot([])
        self._is_in_job = self._is_spoiled = False
        self._clock_has_stopped = _thread.allocate_lock()
        self._is_tidy = _thread.allocate_lock()
        # A real hook could never be taken away again.
        sys.addaudithook(self._audit)
        sys.addaudithook = lambda hook: self._audit_hooks.append(hook)
        signal.signal(_UNWIND, self._unwind)
        Run.leave, Clock.afterwards = self._leave, self._see_out

    def run(self, work: Callable[[], object]) -> bool:
        """Call a function that starts the clock and does a job. Return whether more can follow."""
        if self._modules != sys.modules.keys():
            self._modules = set(sys.modules)
            self._snapshot = Snapshot([sys.modules, *self._kit], spared=plain_code)
        settings, depth = _settings(), sys.getrecursionlimit()
        self._connect()
        try:
            self._is_in_job = True
            work()
        except Stopped:
            pass
        finally:
            self._is_in_job = False
        hooks.release()
        self._audit_hooks.clear()
        if not self._clock_has_stopped.acquire(timeout=GRACE):
            self._is_spoiled = True
        sys.setrecursionlimit(depth)
        self._tidy()
        Run.stream = self._reports
        return not self._is_spoiled and _is_only_thread() and _settings() == settings

    def _connect(self) -> None:
        """Give the job streams of its own."""
        os.dup2(self._output, 1)
        os.dup2(self._output, 2)
        os.dup2(self._reports, self._job_reports, inheritable=False)
        Run.stream = self._job_reports
        for number, name in enumerate(("stdout", "stderr"), start=1):
            errors, buffering = getattr(sys, name).errors, 1 if name == "stderr" else -1
            stream = open(number, "w", buffering, "utf-8", errors, closefd=False)  # noqa: SIM115
            setattr(sys, name, stream)
            setattr(sys, f"__{name}__", stream)
        self._clock_has_stopped.acquire(blocking=False)
        self._is_tidy.acquire(blocking=False)

    def _leave(self) -> NoReturn:
        """End the job, from any of its threads."""
        for stream in (self._job_reports, 1, 2):
            os.dup2(self._nowhere, stream)
        Clock.stop()
        raise Stopped

    def _see_out(self) -> None:
        """In the clock's thread: interrupt the job until it has gone, or else end the process."""
        self._clock_has_stopped.release()
        deadline = monotonic() + GRACE
        while monotonic() < deadline:
            if self._is_in_job:
                _thread.interrupt_main(_UNWIND)
            if self._is_tidy.acquire(timeout=0.002):
                return
        os._exit(0)

    def _unwind(self, number: int, frame: object) -> None:
        if self._is_in_job:
            hooks.release()
            raise Stopped

    def _tidy(self) -> None:
        imported = [sys.modules[name] for name in sys.modules.keys() - self._modules]
        self._is_spoiled |= any(map(_may_keep_state, imported))
        del imported
        self._snapshot.restore()
        gc.collect()  # which closes the job's files, and may run its code for a last time
        self._snapshot.restore()
        _thread.stack_size(0)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        os.chdir(HOME)
        self._is_tidy.release()

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _LASTING_EVENTS:
            self._is_spoiled = True
        for hook in self._audit_hooks:
            hook(event, arguments)


def _may_keep_state(module: object) -> bool:
    spec = getattr(module, "__spec__", None)
    origin = str(getattr(spec, "origin", ""))
    is_in_c = origin == "built-in" or origin.endswith((".so", ".pyd"))
    return is_in_c and getattr(spec, "name", "") not in _STATELESS


def _is_only_thread() -> bool:
    """Return whether the other threads end in a moment, as the clock's does."""
    deadline = monotonic() + GRACE / 5
    while _thread._count() and monotonic() < deadline:
        sleep(0)
    return not _thread._count()


def _settings() -> list[object]:
    """Return what the process keeps outside any module."""
    mask = os.umask(0)
    os.umask(mask)
    free_descriptor = os.dup(0)
    os.close(free_descriptor)
    numbers = signal.valid_signals() if hasattr(signal, "valid_signals") else [signal.SIGINT]
    return [
        mask,
        free_descriptor,
        [signal.getsignal(number) for number in numbers],
        gc.isenabled(),
        gc.get_threshold(),
        _locale.setlocale(_locale.LC_ALL),
        getattr(sys, "get_int_max_str_digits", int)(),
    ]
