"""Starting a child in a scratch folder, holding it to its limits, and collecting its reports."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from labkit.errors import KitError
from labkit.running import sandbox
from labkit.running.files import Files, write_files

MAX_EVENT_BYTES = 4 << 20
POLL = 0.003
RUNAWAYS = ("time", "output", "memory")


@dataclass(frozen=True)
class Limits:
    """What one board, or one dialogue, may use."""

    seconds: float = 3
    memory_mb: float = 512
    output_mb: float = 32
    user: str | None = None  # run as this user, in place of a sandbox


@dataclass(frozen=True)
class Ending:
    """Why a child stopped before it was done, and where in the student's code."""

    kind: str
    message: str = ""
    file: str = ""
    line: int = 0


@dataclass(frozen=True)
class Transcript:
    """All that a child reported. Student code can write reports too, so trust no shape."""

    events: list[Any]
    output: bytes
    ending: Ending


def run_child(files: Files, job: dict[str, object], limits: Limits) -> Transcript:
    """Run a job on these files. Raises KitError only if the child could not be started."""
    output_bytes = int(limits.output_mb * 2**20)
    job = {
        **job,
        "seconds": limits.seconds,
        "memory": int(limits.memory_mb * 2**20),
        "file_size": max(2 * output_bytes, 2 * MAX_EVENT_BYTES),
    }
    with (
        tempfile.TemporaryDirectory(prefix="labkit-", ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as events,
        tempfile.TemporaryFile() as output,
    ):
        scratch = Path(folder).resolve()
        write_files(files, scratch / "work")
        shutil.copyfile(Path(__file__).with_name("child.py"), scratch / "child.py")
        (scratch / "job.json").write_text(json.dumps(job), encoding="utf-8")
        child = _start(scratch, events, output, limits.user)
        try:
            # The child keeps its own time. This is for one that has stopped its own clock.
            ending = _wait(child, events, output, output_bytes, 20 + 10 * limits.seconds)
        finally:
            _kill(child)
        events.seek(0)
        output.seek(0)
        reports, printed = events.read(MAX_EVENT_BYTES), output.read(output_bytes)
    if not reports.startswith(b'{"ready"'):
        raise KitError(f"Python could not be started: {printed[-500:].decode(errors='replace')}")
    parsed = []
    for line in reports.splitlines():
        with suppress(ValueError, RecursionError):
            parsed.append(int(line) if line.isdigit() else json.loads(line))
    return Transcript(parsed, printed, ending or _ending(parsed, reports, child.returncode))


def _start(
    scratch: Path, events: IO[bytes], output: IO[bytes], user: str | None
) -> "subprocess.Popen[bytes]":
    kept = ("PATH", "SYSTEMROOT", "COMSPEC", "LD_LIBRARY_PATH")
    environment = {name: os.environ[name] for name in kept if name in os.environ}
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMP", "TEMP"), str(scratch / "work"))
    environment |= {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"}
    identity: dict[str, Any] = {}
    if user and sys.platform != "win32":
        import pwd

        identity = {"user": user, "group": pwd.getpwnam(user).pw_gid, "extra_groups": []}
        for path in (scratch, *scratch.rglob("*")):
            shutil.chown(path, user)
    python = sandbox.BARE_PYTHON if user else sandbox.python_command(scratch)
    return subprocess.Popen(
        [*python, str(scratch / "child.py"), str(scratch / "job.json")],
        cwd=scratch / "work",
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=events,
        stderr=output,
        start_new_session=True,
        **identity,
    )


def _wait(
    child: "subprocess.Popen[bytes]", events: IO[bytes], output: IO[bytes], most: int, wall: float
) -> Ending | None:
    """Wait for the child to end. Returns an Ending if it must be stopped instead."""
    for _ in range(int(wall / POLL)):  # not a deadline, which a laptop could sleep through
        ended = child.poll() is not None
        sizes = os.fstat(output.fileno()).st_size, os.fstat(events.fileno()).st_size
        if sizes[0] > most or sizes[1] > MAX_EVENT_BYTES:
            return Ending("output")
        if ended:
            return None
        time.sleep(POLL)
    return Ending("time")


def _kill(child: "subprocess.Popen[bytes]") -> None:
    """End the child and the processes that it started."""
    if sys.platform == "win32":
        if child.poll() is None:
            with suppress(OSError):
                subprocess.run(
                    ["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True
                )
            child.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()


def _ending(events: list[Any], reports: bytes, code: int) -> Ending:
    """Return the ending that the child reported, or else what its exit code shows."""
    for event in events:
        match event:
            case {"ending": str(kind), "message": str(text), "file": str(file), "line": int(line)}:
                return Ending(kind[:20], text[:300], file[:200], line)
    alarm = getattr(signal, "SIGPROF", None)
    if (alarm and code in (-alarm, 128 + alarm)) or b"Timeout (" in reports:
        return Ending("time")
    return Ending("exit" if 0 <= code < 128 else "crash", f"exit code {code}")
