"""One sandbox for a submission: its folder, its warm process, and the jobs that it is given."""

import json
import os
import shutil
import signal
import sys
import tempfile
import weakref
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from labkit.errors import KitError
from labkit.running import launch
from labkit.running.files import Files, write_files
from labkit.running.messages import Job
from labkit.running.trace import Ending

CAN_FORK = hasattr(os, "fork")
MAX_EVENT_BYTES = 32 << 20
RUNAWAYS = ("time", "output", "memory")


@dataclass(frozen=True)
class Limits:
    """What one board, or one dialogue, may use."""

    seconds: float = 3
    memory_mb: float = 512
    output_mb: float = 32
    user: str | None = None  # run as this user, in place of a sandbox
    seconds_after_a_hang: float = 3  # at the very line where the first run's time ran out


@dataclass(frozen=True)
class Transcript:
    """All that a child reported. Student code can write reports too, so trust no shape."""

    events: list[Any]
    output: bytes
    ending: Ending


class Sandbox:
    """Runs jobs, each in a new process that finds only the files it is given.

    The folder and the warm process serve job after job, until one leaves anything behind.
    """

    def __init__(self, driver: Sequence[str], user: str | None = None) -> None:
        """`driver` names the lab's modules for the child. The last has the function `drive`."""
        self._driver = tuple(driver)
        self._user = user
        self._server: _Server | None = None

    def run(self, files: Files, job: Job, limits: Limits) -> Transcript:
        """Run a job on these files. Raises KitError only if the child could not be started."""
        if self._server is None or not self._server.is_as_new():
            self.close()
            self._server = _Server(self._driver, self._user)
        self._server.lay_out(files)
        return self._server.run(job, limits)

    def close(self) -> None:
        """End the processes, and remove the folder."""
        if self._server:
            self._server.close()
        self._server = None


class _Server:
    """A warm process in a scratch folder."""

    def __init__(self, driver: tuple[str, ...], user: str | None) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="labkit-")).resolve()
        self._user = user
        self._files: Files = {}
        self._listing: list[object] = []
        self._spent = False
        self._output = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - `close` closes it
        for name in ("work", "tmp"):
            (self._scratch / name).mkdir()
        (self._scratch / "tmp" / self._scratch.name).mkdir()  # where the sandbox may mount it
        self._hand_over()
        self._process = launch.start(self._scratch, self._output, user)
        assert self._process.stdin and self._process.stdout
        self._jobs, self._reports = self._process.stdin, self._process.stdout
        self._guard = launch.Guard(self._process, self._output)
        self.close = weakref.finalize(self, launch.end, self._guard, self._scratch)
        program = launch.program(driver)
        self._send(b"%d\n%s" % (len(program), program))
        if self._reports.readline(100).strip() != b'["ready"]':
            said = self._printed(500).decode(errors="replace")
            self.close()
            raise KitError(f"Python could not be started: {said}")

    def is_as_new(self) -> bool:
        """Return whether no job has left a process behind, or touched the folder."""
        alive = not self._spent and self._process.poll() is None
        return alive and _listing(self._scratch) == self._listing

    def lay_out(self, files: Files) -> None:
        """Make the working folder hold just these files."""
        if files == self._files and self._listing:
            return
        work = self._scratch / "work"
        for name in self._files.keys() - files.keys():
            with suppress(OSError, ValueError):
                (work / name).unlink()
        write_files({n: data for n, data in files.items() if self._files.get(n) != data}, work)
        self._hand_over()
        self._files = dict(files)
        self._listing = _listing(self._scratch, reset=True)

    def run(self, job: Job, limits: Limits) -> Transcript:
        """Do a job, and return all that came of it."""
        most = int(limits.output_mb * 2**20)
        job = job | {"seconds": limits.seconds, "memory": int(limits.memory_mb * 2**20)}
        job |= {"file_size": max(2 * most, 8 << 20), "fork": CAN_FORK}
        self._output.seek(0)
        self._output.truncate()
        # The child keeps its own time. This is for one that has stopped its own clock.
        self._guard.watch(most, wall=20 + 10 * limits.seconds)
        self._send(json.dumps(job).encode() + b"\n")
        events, code = self._collect()
        ending = self._guard.release() or _ending(events, code)
        self._spent |= "process" in events
        return Transcript(events, self._printed(most), ending)

    def _collect(self) -> tuple[list[Any], int]:
        """Return the job's reports, and the exit code of its process."""
        events: list[Any] = []
        room = MAX_EVENT_BYTES
        while line := self._reports.readline(room):
            room -= len(line)
            if line.startswith(b"Timeout ("):  # from the alarm that Windows has
                events.append({"ending": "time", "message": "", "file": "", "line": 0})
            with suppress(ValueError, RecursionError):
                match json.loads(line):
                    case [{"done": int(code)}]:
                        return events, code
                    case list(batch):
                        events += batch
        self._spent = True
        if not room:
            self._guard.stop("output")
        return events, self._process.wait()

    def _send(self, data: bytes) -> None:
        with suppress(OSError):  # a child that has died is noticed by its silence
            self._jobs.write(data)
            self._jobs.flush()

    def _printed(self, most: int) -> bytes:
        self._output.seek(0)
        return self._output.read(min(most, os.fstat(self._output.fileno()).st_size))

    def _hand_over(self) -> None:
        if self._user and sys.platform != "win32":
            for path in (self._scratch, *self._scratch.rglob("*")):
                shutil.chown(path, self._user)


def _listing(folder: Path | str, reset: bool = False) -> list[object]:
    """Return what shows any change in a folder. `reset` dates it all back, so that none hides."""
    found: list[object] = []
    try:
        for entry in os.scandir(folder):
            if entry.is_dir(follow_symlinks=False):
                found.append(_listing(entry.path, reset))
            if reset:
                os.utime(entry.path, (10**9, 10**9))
            status = os.lstat(entry.path)
            found.append((entry.name, status.st_size, status.st_mtime_ns, status.st_mode))
    except (OSError, RecursionError) as error:
        found.append(error)
    return found


def _ending(events: list[Any], code: int) -> Ending:
    """Return the ending that the child reported, or else what its exit code shows."""
    for event in events:
        match event:
            case {"ending": str(kind), "message": str(text), "file": str(file), "line": int(line)}:
                error = str(event.get("error", ""))[:60]
                return Ending(kind[:20], text[:300], file[:200], line, error)
    alarm = getattr(signal, "SIGPROF", None)
    if alarm and code in (-alarm, 128 + alarm):
        return Ending("time")
    return Ending("exit" if 0 <= code < 128 else "crash", f"exit code {code}")
