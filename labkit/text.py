"""Reading, writing and wording text."""

import hashlib
import io
import os
import sys
from pathlib import Path

from labkit.errors import KitError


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
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise KitError(
            f"{path} cannot be written ({error.strerror}). Is it open in another program?"
        ) from None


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
