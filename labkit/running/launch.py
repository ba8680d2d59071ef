"""Starting the warm process, guarding it from outside, and ending it."""

import marshal
import math
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import IO, Any

from labkit.paths import kit_file
from labkit.running import sandbox
from labkit.running.trace import Ending

POLL = 0.05
_CHILD = (
    "hooks", "report", "values", "calls", "evaluations", "instrument", "code", "loops", "clock",
    "keyboard", "chance", "snapshot", "reuse", "server",
)  # fmt: skip
_START = f"""
import sys
del sys.path[0]
at_start = set(sys.modules)
import marshal

def load(modules):
    for name, code in modules:
        module = sys.modules[name] = type(sys)(name)
        package, _, last = name.rpartition(".")
        if package:
            setattr(sys.modules.setdefault(package, type(sys)(package)), last, module)
        exec(code, vars(module))
    return module

modules = marshal.loads(sys.stdin.buffer.read(int(sys.stdin.buffer.readline())))
server, driver = load(modules[:{len(_CHILD)}]), modules[{len(_CHILD)}:]
server.serve(load(driver).drive, at_start, lambda: load(driver).drive)
"""


@cache
def program(driver: tuple[str, ...]) -> bytes:
    """Return the child's modules, compiled, in the order that they are to be run."""
    modules = []
    for name in (*(f"labkit.running.child.{name}" for name in _CHILD), *driver):
        path = kit_file(f"{name.replace('.', '/')}.py")
        code = SourceFileLoader(name, str(path)).get_code(name)  # from Python's cache, if it can
        assert code
        modules.append((name, _renamed(code, f"<labkit {name}>")))
    return marshal.dumps(modules)


def _renamed(code: CodeType, file: str) -> CodeType:
    """Return code that names this file, and so does not tell where the kit is."""
    constants = (_renamed(c, file) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_filename=file, co_consts=tuple(constants))


def cores() -> int:
    """Return how many processes can work at once."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start(scratch: Path, output: IO[bytes], user: str | None) -> "subprocess.Popen[bytes]":
    """Start a Python that waits for `program` on its standard input."""
    kept = ("PATH", "SYSTEMROOT", "COMSPEC", "LD_LIBRARY_PATH")
    environment = {name: os.environ[name] for name in kept if name in os.environ}
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMP", "TEMP"), str(scratch / "work"))
    environment |= {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1", "PYTHONWARNINGS": "ignore"}
    environment["PYTHON_GIL"] = "1"  # the clock's thread looks at the frames of the other
    identity: dict[str, Any] = {}
    if user and sys.platform != "win32":
        import pwd

        identity = {"user": user, "group": pwd.getpwnam(user).pw_gid, "extra_groups": []}
    python = sandbox.BARE_PYTHON if user else sandbox.python_command(scratch)
    return subprocess.Popen(
        [*python, "-c", _START],
        cwd=scratch / "work",
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=output,
        start_new_session=True,
        **identity,
    )


class Guard:
    """A thread that ends a process whose job prints too much, or takes far too long."""

    def __init__(self, process: "subprocess.Popen[bytes]", output: IO[bytes]) -> None:
        self.process, self.output = process, output
        self.finished = threading.Event()
        self.thread = 0  # the system's number for the one that does the jobs
        self.is_alone = True  # no job has started a process
        self.waited = 0.0  # the real time of the latest job
        self._most = self._polls_left = 0
        self._longest_silence = math.inf
        self._was_heard = False
        self._heard_at = 0.0  # in its processor time
        self._looking = threading.Lock()  # so that no look at one job can end the next
        self._ending: Ending | None = None
        threading.Thread(target=self._poll, daemon=True).start()

    def watch(self, most: int, wall: float, silence: float = math.inf) -> None:
        """Start on a job. Polls are counted, since a laptop could sleep through a deadline.

        `silence` is the processor time that it may use without a word, where it has no alarm.
        """
        self._ending, self._most, self.waited = None, most, 0
        self._longest_silence, self._was_heard = silence, True
        self._polls_left = int(wall / POLL)

    def hear(self) -> None:
        """Take note that the process has said something."""
        self._was_heard = True

    def release(self) -> Ending | None:
        """Finish with a job, and return the limit that it passed, if any."""
        with self._looking:
            self._polls_left = 0
        return Ending("output") if self._has_flooded() else self._ending

    def stop(self, kind: str) -> None:
        """End the process for this reason."""
        self._ending = Ending(kind)
        _kill(self.process)

    def _has_flooded(self) -> bool:
        return os.fstat(self.output.fileno()).st_size > self._most

    def _poll(self) -> None:
        with suppress(OSError, ValueError):  # the output was closed in the meantime
            while not self.finished.wait(POLL):
                with self._looking:
                    if self._polls_left > 0:
                        self._look()

    def _look(self) -> None:
        self._polls_left -= 1
        self.waited += POLL
        used = _processor_time(self.thread)
        if self._was_heard:
            self._was_heard, self._heard_at = False, used
        is_stuck = used - self._heard_at > self._longest_silence
        if self._polls_left == 0 or is_stuck or self._has_flooded():
            self.stop("time")


def _processor_time(thread: int) -> float:
    """Return the seconds that a thread has used, on Windows. Elsewhere it has its own alarm."""
    if sys.platform != "win32":
        return 0
    import ctypes

    system, to_query = ctypes.windll.kernel32, 0x0800
    handle = ctypes.c_void_p(system.OpenThread(to_query, False, thread))
    created, exited, kernel, user = (ctypes.c_uint64() for _ in range(4))
    system.GetThreadTimes(handle, *map(ctypes.byref, (created, exited, kernel, user)))
    system.CloseHandle(handle)
    return (kernel.value + user.value) / 1e7


def end(guard: Guard, scratch: Path) -> None:
    """End the guarded process, and remove its folder."""
    guard.finished.set()
    if sys.platform == "win32" and guard.is_alone:  # which saves the start of taskkill
        guard.process.kill()
    else:
        _kill(guard.process)
    guard.process.wait()
    for stream in filter(None, (guard.process.stdin, guard.process.stdout, guard.output)):
        with suppress(OSError):
            stream.close()
    shutil.rmtree(scratch, ignore_errors=True)


def _kill(process: "subprocess.Popen[bytes]") -> None:
    """End the process and those that it started."""
    if sys.platform == "win32":
        if process.poll() is None:
            with suppress(OSError):
                command = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
                subprocess.run(command, capture_output=True)
            process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
