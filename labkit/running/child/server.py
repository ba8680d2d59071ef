"""The warm process. Each job gets a forked copy of it or, without `fork`, a turn in it."""

from __future__ import annotations

import _frozen_importlib_external as importing
import _thread
import gc
import json
import os
import site
import sys
import time
from collections.abc import Callable
from types import CodeType, ModuleType

from labkit.running.child import chance
from labkit.running.child.calls import DEEPEST
from labkit.running.child.clock import cancel_alarm, start_clock
from labkit.running.child.code import code_of, compiled
from labkit.running.child.keyboard import Keyboard
from labkit.running.child.report import HOME, Run, Stopped, finish, send, stop_for
from labkit.running.child.reuse import Reuser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

    Drive = Callable[[], None]
if sys.platform != "win32":
    import resource

# Slow to import, and with no state that an import leaves behind.
WORTH_KEEPING = {"argparse", "copy", "csv", "dataclasses", "logging", "pathlib", "random", "typing"}
_STARTS_A_PROCESS = {"os.fork", "os.posix_spawn", "os.spawn", "os.system", "subprocess.Popen"}
_FOR_THE_SCREEN = ("", "cls", "clear")  # commands
_system = os.system


def serve(drive: Drive, at_start: set[str], load_driver: Callable[[], Drive] | None = None) -> None:
    """Do each job on standard input with `drive`. `at_start` is what any Python has imported.

    `load_driver` runs the driver's modules afresh, and returns their `drive`.
    """
    kit = _hide_the_kit()
    requests = open(os.dup(0), "rb")  # noqa: SIM115 - for as long as the process lives
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    Run.stream, Run.process = os.dup(1), os.getpid()
    os.dup2(2, 1)
    _adapt_python()
    send(("ready", _thread.get_native_id()))

    def fresh_driver() -> Drive:
        sys.modules.update(kit)
        fresh = load_driver() if load_driver else drive
        _hide_the_kit()
        return fresh

    reuser = None
    for line in requests:
        Run.job = json.loads(line)
        hidden = _hidden(at_start)
        _warm_up(imports=not hidden)
        if sys.platform != "win32" and Run.job["fork"]:
            child = os.fork()
            if child == 0:
                requests.close()
                _work_and_exit(drive, hidden)
            _, status, usage = os.wait4(child, 0)
            _tell_done(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime)
        else:
            reuser = reuser or Reuser(list(kit.values()))
            before = time.process_time()
            is_as_new = reuser.run(lambda: _work(fresh_driver(), hidden))  # noqa: B023
            cancel_alarm()
            _tell_done(0, time.process_time() - before, is_last=not is_as_new)
            if not is_as_new:
                os._exit(0)


def _hide_the_kit() -> dict[str, ModuleType]:
    """Take the kit's modules out of reach of an import, and return them."""
    names = [name for name in sys.modules if name.partition(".")[0] == "labkit"]
    return {name: sys.modules.pop(name) for name in names}


def _adapt_python() -> None:
    importing.SourceFileLoader.source_to_code = _source_to_code  # type: ignore[assignment, method-assign]
    time.sleep = lambda seconds: None  # a pause for the eye costs nothing
    os.system = lambda command: 0 if command in _FOR_THE_SCREEN else _system(command)
    chance.install()
    site.setquit()  # exit() and quit(), which Python leaves out along with site-packages
    gc.set_threshold(20_000)  # a recording makes many objects, and none of them garbage
    sys.setrecursionlimit(DEEPEST)


def _source_to_code(loader: object, data: bytes, path: str, *_: object, **__: object) -> CodeType:
    return code_of(data, path)


def _tell_done(code: int, seconds: float, is_last: bool = False) -> None:
    os.write(Run.stream, b"\n")  # the job may have ended in the middle of a line
    Run.unsent = []
    send({"done": code, "seconds": seconds, "is_last": is_last})


def _hidden(at_start: set[str]) -> set[str]:
    """Return the library's modules that a file of the student's takes the place of."""
    names = {name.removesuffix(".py") for name in os.listdir(HOME)} & sys.stdlib_module_names
    return {name for name in names - at_start if _is_own_module(name)}


def _is_own_module(name: str) -> bool:
    return os.path.exists(f"{HOME}{name}.py") or os.path.exists(f"{HOME}{name}/__init__.py")


def _warm_up(imports: bool) -> None:
    """Do once what every run of these files would do: compile them, and import what is slow."""
    for name in Run.job["sources"]:
        try:
            with open(path := os.path.join(HOME, *name.split("/")), "rb") as file:
                names = compiled(file.read(), path).co_names
        except Exception:  # the run will meet it too, and report it
            continue
        for module in WORTH_KEEPING.intersection(names) if imports else ():
            __import__(module)
    gc.freeze()


def _work_and_exit(drive: Drive, hidden: set[str]) -> NoReturn:
    try:
        _work(drive, hidden)
    finally:
        os._exit(0)


def _work(drive: Drive, hidden: set[str]) -> None:
    """Give the student's code the surroundings that it expects, and do the job."""
    try:
        Run.process = os.getpid()
        Run.reserve = bytes(4 << 20)
        for name in list(sys.modules) if hidden else ():  # a fork is slow to touch them all
            if name.partition(".")[0] in hidden:
                del sys.modules[name]
        chance.restart()
        sys.path.insert(0, HOME.rstrip(os.sep))
        Keyboard().connect()
        sys.addaudithook(_tell_of_processes)
        start_clock()
        _set_limits()
        drive()
        finish()
    except Stopped:
        raise
    except BaseException as error:
        stop_for(error)


def _tell_of_processes(event: str, arguments: object) -> None:
    if event in _STARTS_A_PROCESS:
        send("process")


def _set_limits() -> None:
    if sys.platform != "win32":
        for kind, most in (
            (resource.RLIMIT_AS, _address_space() + Run.job["memory"]),
            (resource.RLIMIT_FSIZE, Run.job["file_size"]),
            (resource.RLIMIT_CORE, 0),
        ):
            # In a process that is used again, the next job must be able to raise it.
            for_good = most if Run.job["fork"] else resource.getrlimit(kind)[1]
            try:
                resource.setrlimit(kind, (most, for_good))
            except (OSError, ValueError):
                continue


def _address_space() -> int:
    """Return the bytes that Python has set aside for itself. A free-threaded one takes 1 GB."""
    if sys.platform != "linux":
        return 0
    try:
        with open("/proc/self/statm", "rb") as file:
            return int(file.read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 0
