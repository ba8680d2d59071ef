"""One writer at a time in a grades folder. The system lifts the lock when its holder ends."""

import errno
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from labkit.errors import KitError

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def locked(folder: Path, patience: float = 2) -> Iterator[None]:
    """Hold a folder's lock. Raises KitError if it is not free within so many seconds."""
    folder.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + patience
    with open(folder / ".lock", "ab") as file:
        while not _is_mine(file.fileno()):
            if time.monotonic() > deadline:
                raise KitError(
                    f"{folder} is in use by another labkit command. Try again when that has ended."
                )
            time.sleep(0.02)
        yield


def _is_mine(descriptor: int) -> bool:
    try:
        _take(descriptor)
    except OSError as error:  # any other error is from a network drive that has no locks
        return error.errno not in (errno.EACCES, errno.EAGAIN)
    return True
