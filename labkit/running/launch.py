"""Starting the warm process, guarding it from outside, and ending it."""

import marshal
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO, Any

from labkit.paths import kit_file
from labkit.running import sandbox
from labkit.running.trace import Ending

POLL = 0.05
_CHILD = (
    "hooks", "report", "values", "calls", "evaluations", "instrument", "code", "loops", "clock",
    "keyboard", "server",
)  # fmt: skip
_START = """
import sys
del sys.path[0]
at_start = set(sys.modules)
import marshal
for name, code in marshal.loads(sys.stdin.buffer.read(int(sys.stdin.buffer.readline()))):
    module = sys.modules[name] = type(sys)(name)
    package, _, last = name.rpartition(".")
    if package:
        setattr(sys.modules.setdefault(package, type(sys)(package)), last, module)
    exec(code, vars(module))
sys.modules["labkit.running.child.server"].serve(module.drive, at_start)
"""


@cache
def program(driver: tuple[str, ...]) -> bytes:
    """Return the child's modules, compiled, in the order that they are to be run."""
    modules = []
    for name in (*(f"labkit.running.child.{name}" for name in _CHILD), *driver):
        source = kit_file(f"{name.replace('.', '/')}.py").read_bytes()
        modules.append((name, compile(source, f"<labkit {name}>", "exec", dont_inherit=True)))
    return marshal.dumps(modules)


def start(scratch: Path, output: IO[bytes], user: str | None) -> "subprocess.Popen[bytes]":
    kept = ("PATH", "SYSTEMROOT", "COMSPEC", "LD_LIBRARY_PATH")
    environment = {name: os.environ[name] for name in kept if name in os.environ}
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMP", "TEMP"), str(scratch / "work"))
    environment |= {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1", "PYTHONWARNINGS": "ignore"}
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
        self._most = self._polls_left = 0
        self._ending: Ending | None = None
        threading.Thread(target=self._poll, daemon=True).start()

    def watch(self, most: int, wall: float) -> None:
        """Start on a job. Polls are counted, since a laptop could sleep through a deadline."""
        self._ending, self._most, self._polls_left = None, most, int(wall / POLL)

    def release(self) -> Ending | None:
        """Finish with a job, and return the limit that it passed, if any."""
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
                if self._polls_left > 0:
                    self._polls_left -= 1
                    if self._polls_left == 0 or self._has_flooded():
                        self.stop("time")


def end(guard: Guard, scratch: Path) -> None:
    guard.finished.set()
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
