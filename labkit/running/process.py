"""One sandbox for a submission: its folder, its warm process, and the jobs that it is given."""

import json
import math
import os
import re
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
from labkit.running.messages import Done, Job
from labkit.running.trace import Ending

CAN_FORK = hasattr(os, "fork")
MAX_EVENT_BYTES = 32 << 20
RUNAWAYS = ("time", "output", "memory")
SECONDS_TO_START, SECONDS_TO_WAIT = 60, 20  # of real time
# A job that only waits uses no processor time, so it is charged this share of its real time.
SHARE_OF_WAITING = 1 / 3


class CouldNotRun(KitError):
    """Something failed before the student's code started, so it is no fault of theirs."""


class OutOfTime(KitError):
    """The runs for one purpose have used up the time that was set aside for them."""


@dataclass(frozen=True)
class Limits:
    """What one board, or one dialogue, may use."""

    seconds: float = 3
    memory_mb: float = 512
    output_mb: float = 32
    user: str | None = None  # run as this user, in place of a sandbox
    seconds_after_a_hang: float = 3  # at the very line where an earlier run's time ran out


@dataclass(frozen=True)
class Transcript:
    """All that a child reported. Student code can write reports too, so trust no shape."""

    events: list[Any]
    output: bytes
    ending: Ending


class Sandbox:
    """Runs jobs, each of which finds only the files it is given, and nothing of an earlier job.

    The folder and the warm process serve job after job, until one leaves what cannot be cleared.
    """

    def __init__(self, driver: Sequence[str], user: str | None = None) -> None:
        """`driver` names the lab's modules for the child. The last has the function `drive`."""
        self.seconds_used = 0.0  # of processor time, by all its jobs
        self.starts = 0  # of Python
        self._hurry_at = self._refuse_at = math.inf  # in seconds used
        self._has_looped = False  # a job was proved endless
        self._driver = tuple(driver)
        self._user = user
        self._server: _Server | None = None

    def run(self, files: Files, job: Job, limits: Limits) -> Transcript:
        """Run a job on these files. Raises CouldNotRun or OutOfTime, which are KitErrors."""
        if self.seconds_used > self._refuse_at:
            raise OutOfTime("the program's runs take too long")
        try:
            return self._attempt(files, job, limits)
        except CouldNotRun:  # a new process in a new folder may fare better
            return self._attempt(files, job, limits)

    def allow(self, unhurried: float, at_most: float = math.inf) -> None:
        """Set aside seconds for the jobs to come: until they are hurried, and until refused."""
        self._hurry_at = self.seconds_used + unhurried
        self._refuse_at = self.seconds_used + at_most

    @property
    def is_hurried(self) -> bool:
        """Whether the jobs have taken so long that each is to get little time."""
        return self.seconds_used > self._hurry_at

    def close(self) -> None:
        """End the processes, and remove the folder."""
        if self._server:
            self._server.close()
        self._server = None

    def _attempt(self, files: Files, job: Job, limits: Limits) -> Transcript:
        try:
            if self._server is None or not self._server.make_as_new():
                self.close()
                self.starts += 1
                self._server = _Server(self._driver, self._user)
            self._server.lay_out(files)
            transcript, seconds = self._server.run(job | {"may_loop": self._has_looped}, limits)
        except (OSError, CouldNotRun) as error:
            self.close()
            raise CouldNotRun(f"The grader could not start the program: {error}") from None
        self.seconds_used += seconds
        self._has_looped |= transcript.ending.is_endless
        return transcript


class _Server:
    """A warm process in a scratch folder."""

    def __init__(self, driver: tuple[str, ...], user: str | None) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="labkit-")).resolve()
        self._work = self._scratch / "work"
        self._user = user
        self._files: Files = {}
        self._listing: list[object] = []  # of the working folder
        self._spent = False
        self._output = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - `close` closes it
        self._work.mkdir()
        (self._scratch / "tmp" / self._scratch.name).mkdir(parents=True)  # for the sandbox to mount
        self._hand_over()
        self._process = launch.start(self._scratch, self._output, user)
        assert self._process.stdin and self._process.stdout
        self._jobs, self._reports = self._process.stdin, self._process.stdout
        self._guard = launch.Guard(self._process, self._output)
        self.close = weakref.finalize(self, launch.end, self._guard, self._scratch)
        self._guard.watch(most=1 << 20, wall=SECONDS_TO_START)
        program = launch.program(driver)
        self._send(b"%d\n%s" % (len(program), program))
        ready = re.fullmatch(rb'\[\["ready", (\d+)\]\]', self._reports.readline(100).strip())
        if not ready:
            said = self._last_words()
            self.close()
            raise CouldNotRun(f"Python did not start. {said}".strip())
        self._guard.release()
        self._guard.thread = int(ready[1])
        self._surroundings = self._around_the_work(reset=True)

    def make_as_new(self) -> bool:
        """Clear away any files that a job has written. Return whether nothing else is left."""
        if self._spent or self._process.poll() is not None:
            return False
        if self._around_the_work() != self._surroundings:
            return False
        if _listing(self._work) == self._listing:
            return True
        self._files, self._listing = {}, []
        try:
            for entry in list(os.scandir(self._work)):
                remove = shutil.rmtree if entry.is_dir(follow_symlinks=False) else os.unlink
                remove(entry.path)
        except (OSError, RecursionError):
            return False
        return True

    def lay_out(self, files: Files) -> None:
        """Make the working folder hold just these files."""
        if files == self._files:
            return
        for name in self._files.keys() - files.keys():
            if os.path.isfile(self._work / name):  # the system may not have taken its name
                (self._work / name).unlink()
        changed = {name: data for name, data in files.items() if self._files.get(name) != data}
        write_files(changed, self._work)
        self._hand_over()
        self._files = dict(files)
        self._listing = _listing(self._work, reset=True)

    def run(self, job: Job, limits: Limits) -> tuple[Transcript, float]:
        """Do a job. Return all that came of it, and its seconds. Raises CouldNotRun."""
        most = int(limits.output_mb * 2**20)
        job = job | {"seconds": limits.seconds, "memory": int(limits.memory_mb * 2**20)}
        job |= {"file_size": max(2 * most, 8 << 20), "fork": CAN_FORK}
        self._output.seek(0)
        self._output.truncate()
        # The child keeps its own time. This is for one whose clock has been stopped.
        wall = SECONDS_TO_WAIT + 10 * limits.seconds
        self._guard.watch(most, wall, silence=limits.seconds + 1)
        self._send(json.dumps(job).encode() + b"\n")
        events, done = self._collect()
        limit_passed = self._guard.release()
        ending = limit_passed or _ending(events, done["done"])
        self._guard.is_alone = "process" not in events
        self._spent = done["is_last"] or bool(limit_passed) or not self._guard.is_alone
        if "started" in events:
            events.remove("started")
        elif not ending.file and (done["done"] or ending.kind in ("error", *RUNAWAYS)):
            raise CouldNotRun(f"{ending.message or ending.kind} {self._last_words()}".strip())
        seconds = max(done["seconds"], self._guard.waited * SHARE_OF_WAITING)
        return Transcript(events, self._printed(most), ending), seconds

    def _collect(self) -> tuple[list[Any], Done]:
        """Return the job's reports, and how it ended."""
        events: list[Any] = []
        room = MAX_EVENT_BYTES
        while line := self._reports.readline(room):
            room -= len(line)
            self._guard.hear()
            with suppress(ValueError, RecursionError):
                match json.loads(line):
                    case [{"done": int(code), "seconds": float(seconds), "is_last": bool(last)}]:
                        return events, Done(done=code, seconds=seconds, is_last=last)
                    case list(batch):
                        events += batch
        if not room:
            self._guard.stop("output")
        code = self._process.wait()
        return events, Done(done=code, seconds=self._guard.waited, is_last=True)

    def _send(self, data: bytes) -> None:
        with suppress(OSError):  # a child that has died is noticed by its silence
            self._jobs.write(data)
            self._jobs.flush()

    def _printed(self, most: int) -> bytes:
        self._output.seek(0)
        return self._output.read(min(most, os.fstat(self._output.fileno()).st_size))

    def _last_words(self) -> str:
        return self._printed(1 << 16).decode(errors="replace").strip()[-300:]

    def _around_the_work(self, reset: bool = False) -> list[object]:
        """Return what shows a change anywhere but inside the working folder."""
        try:
            statuses = [path.lstat() for path in sorted(self._scratch.iterdir())]
        except OSError as error:
            return [error]
        kinds = [(status.st_mode, status.st_ino) for status in statuses]
        return [kinds, _listing(self._scratch / "tmp", reset)]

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
