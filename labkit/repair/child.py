"""In the child process: running the lab's own driver again and again, on rewritten files.

Each run reports as any other does, and is judged by the parent. The runs share a process, which is
good enough here: trials only choose among rewrites, and the checks decide.
"""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]
import builtins
import os
import sys
from _thread import get_ident
from time import process_time

from labkit.repair import counting
from labkit.repair.grafting import Stock, patched
from labkit.running.child import chance, report
from labkit.running.child.code import tree_of
from labkit.running.child.keyboard import Keyboard
from labkit.running.child.report import HOME, Run, flush, own_frames, send, stop_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from labkit.running.messages import Caught, Covered, Job, ProbeJob

MOST_RUNAWAYS = 2  # of a program as it stands, after which it is spared the other probes
_PLAIN_TYPES = (bool, type(None), int, str, tuple, list)
_MODULES = dict(sys.modules)  # the server forgets the kit's, and so the lab's driver


class RunEnded(BaseException):
    """Ends a run, where the process would otherwise exit."""


class Trial:
    """The run in progress."""

    ticks_left = 0
    is_over = False
    covered: set[Covered] = set()
    caught: Caught | None = None  # the first error of a slip that an `except` took


def drive() -> None:
    """Run each version of the program on each probe."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # the clock is not to look for loops
    job = Run.job
    with _Surroundings() as surroundings:
        for name, text in job["texts"].items():
            _use(name, text, with_coverage="tries" not in job)
        if "tries" in job:
            _try_each(job, surroundings)
        else:
            _run_probes(0, job, surroundings, MOST_RUNAWAYS)
    report.stop("finished")


def _try_each(job: Job, surroundings: _Surroundings) -> None:
    unchanged = dict(Run.changed)
    stocks = {name: Stock(job["texts"][name], _path(name)) for name in dict(job["tries"])}
    for number, (name, patches) in enumerate(job["tries"]):
        if code := stocks[name].with_patches(patches):
            Run.changed[_path(name)] = code
        else:
            _use(name, patched(job["texts"][name], patches), with_coverage=False)
        _run_probes(number, job, surroundings, most_runaways=1)
        Run.changed.update(unchanged)


class _Surroundings:
    """Lets a run end without ending the process, and gives the next one a fresh start."""

    def __enter__(self) -> _Surroundings:
        self._finish, self._add_audit_hook = report.finish, sys.addaudithook
        self._audit_hooks: list[object] = []
        self._thread = get_ident()
        self._path, self._modules = sys.path[:], set(sys.modules)
        self._recursion_limit = sys.getrecursionlimit()
        report.finish = self._end_the_run
        sys.addaudithook = self._add_once
        vars(builtins)[counting.TICK] = _tick
        vars(builtins)[counting.RAN] = Trial.covered.add
        vars(builtins)[counting.TESTED] = _tested
        vars(builtins)[counting.CAUGHT] = _note_what_was_caught
        return self

    def __exit__(self, *error: object) -> None:
        report.finish, sys.addaudithook = self._finish, self._add_audit_hook
        Run.changed.clear()

    def reset(self) -> None:
        for name in sys.modules.keys() - self._modules:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(HOME):
                del sys.modules[name]
        chance.restart()
        os.chdir(HOME)
        sys.path[:] = self._path
        sys.setrecursionlimit(self._recursion_limit)
        sys.stdout = sys.stderr = open(2, "w", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
        Keyboard().connect()
        Run.started = process_time()
        Run.placements = Run.writes = Run.lines_read = 0

    def _add_once(self, hook: Any) -> None:
        if hook not in self._audit_hooks:
            self._audit_hooks.append(hook)
            self._add_audit_hook(hook)

    def _end_the_run(self) -> NoReturn:
        is_the_clock = get_ident() != self._thread and not own_frames(sys._getframe())
        if is_the_clock:  # the run is stuck within one operation
            self._finish()
        Trial.is_over = True
        raise RunEnded


def _path(name: str) -> str:
    return os.path.join(HOME, *name.split("/"))


def _use(name: str, text: str, with_coverage: bool) -> None:
    """Have the driver find this text in a file."""
    path, source = _path(name), text.encode("utf-8", "replace")
    try:
        tree = tree_of(source, path)
    except (SyntaxError, ValueError):  # the run will meet it too, and report it
        Run.changed[path] = source
        return
    if with_coverage:
        counting.report_coverage(tree, name)
    counting.count_ticks(tree)
    Run.changed[path] = tree  # which `compile` takes as well as it does text


def _run_probes(version: int, job: Job, surroundings: _Surroundings, most_runaways: int) -> None:
    runaways = 0
    for probe in job["probes"]:
        surroundings.reset()
        _run(job, probe)
        send(
            {
                "version": version,
                "ticks": probe["ticks"] - max(Trial.ticks_left, 0),
                "printed": flush(),
                "covered": list(Trial.covered),
                "caught": Trial.caught,
            }
        )
        runaways += Trial.ticks_left < 0 or 0 < Run.job.get("placements", 0) < Run.placements
        if runaways == most_runaways:
            break


def _run(job: Job, probe: ProbeJob) -> None:
    Run.job = job | probe["job"]
    Trial.ticks_left, Trial.is_over, Trial.caught = probe["ticks"], False, None
    Trial.covered.clear()
    try:
        try:
            _MODULES[job["driver"]].drive()
        except BaseException as error:
            if not Trial.is_over:
                stop_for(error)
    except RunEnded:
        pass


def _tick() -> None:
    if Trial.is_over:  # the student's `except` has caught the end of the run
        raise RunEnded
    Trial.ticks_left -= 1
    if Trial.ticks_left < 0:
        report.stop_here("time")


def _tested(test: tuple[str, int, int], value: object) -> object:
    if type(value) in _PLAIN_TYPES:
        Trial.covered.add((*test, bool(value)))
    else:  # asking it might run the student's code, so it counts as both
        Trial.covered.update([(*test, True), (*test, False)])
    return value


def _note_what_was_caught() -> None:
    error = sys.exc_info()[1]
    if Trial.caught is None and isinstance(error, NameError | AttributeError | TypeError):
        Trial.caught = type(error).__name__, str(error)[:300], *report.raised_at(error)
