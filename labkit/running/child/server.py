"""The warm process. It runs no student code itself: each job gets a forked copy of it.

Where there is no `fork`, it does one job and ends, and the parent starts another.
"""

from __future__ import annotations

import _frozen_importlib_external as importing
import gc
import json
import os
import site
import sys
import time
from collections.abc import Callable

from labkit.running.child.clock import start_clock
from labkit.running.child.code import code_of
from labkit.running.child.keyboard import Keyboard
from labkit.running.child.report import HOME, Run, finish, send, stop_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn
if sys.platform != "win32":
    import resource

# Slow to import, and with no state that an import leaves behind.
WORTH_KEEPING = {"argparse", "copy", "csv", "dataclasses", "logging", "pathlib", "random", "typing"}
_STARTS_A_PROCESS = {"os.fork", "os.posix_spawn", "os.spawn", "os.system", "subprocess.Popen"}


def serve(drive: Callable[[], None], at_start: set[str]) -> None:
    """Do each job on standard input with `drive`. `at_start` is what any Python has imported."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "labkit"]:
        del sys.modules[name]
    requests = sys.stdin.buffer
    Run.stream, Run.process = os.dup(1), os.getpid()
    os.dup2(2, 1)
    importing.SourceFileLoader.source_to_code = lambda _, data, path, *__: code_of(data, path)  # type: ignore[method-assign]
    time.sleep = lambda seconds: None  # a pause for the eye costs nothing
    site.setquit()  # exit() and quit(), which Python leaves out along with site-packages
    sys.setrecursionlimit(4000 if sys.version_info >= (3, 11) else 2000)
    send("ready")
    for line in requests:
        Run.job = json.loads(line)
        own = {name.partition(".")[0] for name in os.listdir(HOME) if _is_module(name)}
        hidden = (own & set(sys.stdlib_module_names)) - at_start
        _warm_up(imports=not hidden)
        if sys.platform == "win32" or not Run.job["fork"]:
            _work(drive, hidden)
        child = os.fork()
        if child == 0:
            _work(drive, hidden)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        os.write(Run.stream, b"\n")  # the child may have died in the middle of a line
        send({"done": status})


def _is_module(name: str) -> bool:
    return name.endswith(".py") or os.path.exists(f"{HOME}{name}/__init__.py")


def _warm_up(imports: bool) -> None:
    """Do once what every run of these files would do: compile them, and import what is slow."""
    for name in Run.job["sources"]:
        try:
            with open(path := os.path.join(HOME, *name.split("/")), "rb") as file:
                names = code_of(file.read(), path).co_names
        except Exception:  # the run will meet it too, and report it
            continue
        for module in WORTH_KEEPING.intersection(names) if imports else ():
            __import__(module)
    gc.freeze()


def _work(drive: Callable[[], None], hidden: set[str]) -> NoReturn:
    """Give the student's code the surroundings that it expects, and do the job."""
    try:
        Run.process = os.getpid()
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        Run.reserve = bytes(4 << 20)
        _set_limits()
        for name in [name for name in sys.modules if name.partition(".")[0] in hidden]:
            del sys.modules[name]  # the student has a module of this name
        if "random" in sys.modules:
            sys.modules["random"].seed(0)  # the same puzzles must give the same score
        sys.path.insert(0, HOME.rstrip(os.sep))
        Keyboard().connect()
        sys.addaudithook(_tell_of_processes)
        start_clock()
        drive()
        finish()
    except BaseException as error:
        stop_for(error)
    finally:
        os._exit(0)


def _tell_of_processes(event: str, arguments: object) -> None:
    if event in _STARTS_A_PROCESS:
        send("process")


def _set_limits() -> None:
    if sys.platform != "win32":
        for kind, most in (
            (resource.RLIMIT_AS, Run.job["memory"]),
            (resource.RLIMIT_FSIZE, Run.job["file_size"]),
            (resource.RLIMIT_CORE, 0),
        ):
            try:
                resource.setrlimit(kind, (most, most))
            except (OSError, ValueError):
                continue
