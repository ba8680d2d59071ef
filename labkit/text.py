"""Reading, writing and wording text."""

import hashlib
import io
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from labkit.errors import KitError

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds


def decode(data: bytes) -> str:
    """Return the text of a file saved as UTF-8, UTF-16 or Windows-1252, with plain newlines."""
    if data.startswith(b"\xff\xfe") or data[1:2] == b"\0":
        text = data.decode("utf-16-le", "replace")
    elif data.startswith((b"\xfe\xff", b"\0")):
        text = data.decode("utf-16-be", "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def write_text(path: Path, text: str) -> None:
    """Write UTF-8 text, as `write_bytes` does."""
    write_bytes(path, text.encode("utf-8", "replace"))


def write_bytes(path: Path, data: bytes) -> None:
    """Write a file, making the folder. An interruption leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(data)
        patiently(lambda: partial.replace(path))
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise KitError(
            f"{path} cannot be written ({error.strerror}). Is it open in another program?"
        ) from None


def patiently(change: Callable[[], object]) -> None:
    """Replace, move or delete a file, trying again while that is refused. Raises OSError.

    On Windows, a virus scanner or an indexer holds a file for a moment after it is written.
    """
    for pause in _PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def fingerprint(*parts: bytes) -> str:
    """Return a short text that changes whenever one of the parts does."""
    digests = b"".join(hashlib.sha256(part).digest() for part in parts)
    return hashlib.sha256(digests).hexdigest()[:20]


def tolerate_any_output() -> None:
    """Make printing a character that the terminal lacks give an escape, not a crash."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def counted(number: int, noun: str) -> str:
    """Return "1 cell" or "1,200 cells"."""
    plural = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def uncapitalized(title: str) -> str:
    """Return a title as it stands within a sentence."""
    return title[:1].lower() + title[1:]
