"""What every part of the kit shares: where its files are, its error, and text files."""

from __future__ import annotations

import argparse
import hashlib
import importlib.util
import io
import os
import sys
from pathlib import Path
from typing import TypeAlias

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parent
REFERENCE = PACKAGE / "reference" / "threeInARowSolver.py"

THREE = "three-in-a-row"
SUDOKU = "sudoku"
LABS = (THREE, SUDOKU)

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


class KitError(Exception):
    """Something that the user can put right. The message names the cause."""


def kit_file(relative: str) -> Path:
    """Return a file or folder, named by its path in the repository.

    A wheel keeps boards, docs and checks under labkit/data. So does a handout with its own
    copy of the Board, so that the checks do not depend on a file that a student may edit.
    """
    packaged = PACKAGE / "data" / relative
    return packaged if packaged.exists() else ROOT / relative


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
    """Write UTF-8 text, making the folder. An interruption leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(text.encode("utf-8", "replace"))
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise KitError(
            f"{path} cannot be written ({error.strerror}). Is it open in another program?"
        ) from None


def require(package: str) -> None:
    """Raise KitError unless a package is installed."""
    if not importlib.util.find_spec(package):
        raise KitError(
            f"this needs {package}. In the kit's folder, run: python -m pip install -e ."
        )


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
