"""Reading submitted folders and zips into memory, within limits. Nothing is extracted in place."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from labkit.errors import KitError

MAX_FILES = 2000
MAX_MEGABYTES = 50
MAX_NESTING = 3

# Folders that get zipped up with a submission, but are no part of it.
_CLUTTER = {"__MACOSX", "__pycache__", "labkit", "node_modules", "site-packages", "tests", "venv"}
_ENVIRONMENT = {"bin", "include", "lib", "lib64", "share", "Include", "Lib", "Scripts"}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

Files = dict[str, bytes]
"""The contents of files, by relative path with forward slashes."""


class Refused(KitError):
    """A submission is unsafe, too big or unreadable."""


@dataclass(frozen=True)
class Entry:
    """A file in a folder or zip, not yet read."""

    name: str
    size: int
    is_link: bool
    read: Callable[[], bytes]


def is_clutter(name: str) -> bool:
    """Return whether a file or folder name is hidden, a tool's, or the kit's own."""
    hidden = name.startswith(".") and name not in (".", "..")
    return hidden or name in _CLUTTER or name.lower() in ("thumbs.db", "desktop.ini")


def folder_entries(folder: Path, skip: Path | None = None) -> list[Entry]:
    """List a folder's files, without following links or entering clutter or `skip`."""
    entries = []
    for parent, folders, names in os.walk(folder):
        here = Path(parent)
        prefix = unicodedata.normalize("NFC", f"{here.relative_to(folder).as_posix()}/")
        prefix = prefix.removeprefix("./")
        entries.append(_marker(prefix))
        folders[:] = [
            name
            for name in sorted(folders)
            if not (is_clutter(name) or here / name == skip)
            and not ("pyvenv.cfg" in names and name in _ENVIRONMENT)
        ]
        for name in sorted(names) + [name for name in folders if (here / name).is_symlink()]:
            status = (here / name).lstat()
            relative = prefix + unicodedata.normalize("NFC", name)
            is_link = not stat.S_ISREG(status.st_mode)
            entries.append(Entry(relative, status.st_size, is_link, (here / name).read_bytes))
    return entries


def zip_entries(archive: zipfile.ZipFile) -> list[Entry]:
    """List a zip's files. They can be read for as long as the zip is open."""
    entries = []
    for info in archive.infolist():
        name = info.filename.replace("\\", "/")
        if not info.flag_bits & 0x800:  # many tools write UTF-8 names without saying so
            with suppress(UnicodeError):
                name = name.encode("cp437").decode("utf-8")
        name = unicodedata.normalize("NFC", name).removeprefix("./")
        if name.endswith("/") or name in ("", "."):
            entries.append(_marker(name.lstrip("/")))
        else:
            is_link = stat.S_ISLNK(info.external_attr >> 16)
            entries.append(Entry(name, info.file_size, is_link, partial(_read, archive, info)))
    return entries


def _marker(folder: str) -> Entry:
    """Return a hidden file that stands for a folder, so that an empty one is noticed too."""
    return Entry(f"{folder}.folder", 0, False, bytes)


def _read(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & 1:
        raise ValueError("it needs a password")
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is not compressed in the usual way")  # nor could its size be capped
    with archive.open(info) as file:
        return file.read(info.file_size)


def read_entries(entries: list[Entry]) -> Files:
    """Return one submission's files, with its zips opened as folders. Raises Refused."""
    files: Files = {}
    count = size = 0

    def add(entries: list[Entry], prefix: str, nesting: int) -> None:
        nonlocal count, size
        environments = tuple(
            entry.name.removesuffix("pyvenv.cfg") + f"{folder}/"
            for entry in entries
            if entry.name.endswith("pyvenv.cfg")
            for folder in _ENVIRONMENT
        )
        for entry in entries:
            parts = entry.name.split("/")
            if ".." in parts or re.match("/|[A-Za-z]:", entry.name):
                raise Refused(f"{entry.name} would land outside its folder")
            if any(map(is_clutter, parts)) or f"{entry.name}/".startswith(environments):
                continue
            if entry.is_link:
                raise Refused(f"{entry.name} is a link, not a file")
            count, size = count + 1, size + entry.size
            if count > MAX_FILES:
                raise Refused(f"it holds over {MAX_FILES:,} files")
            if size > MAX_MEGABYTES << 20:
                raise Refused(f"it holds over {MAX_MEGABYTES} MB")
            name = prefix + "/".join(part for part in parts if part not in ("", "."))
            try:
                data = entry.read()
                if not (name.lower().endswith(".zip") and zipfile.is_zipfile(io.BytesIO(data))):
                    files[name] = data
                elif nesting == MAX_NESTING:
                    raise Refused(f"it has zips nested more than {MAX_NESTING} deep")
                else:
                    with zipfile.ZipFile(io.BytesIO(data)) as archive:
                        add(zip_entries(archive), f"{name[:-4]}/", nesting + 1)
            except ZIP_ERRORS as error:
                raise Refused(f"{entry.name} cannot be read: {error}") from None

    add(entries, "", 0)
    return files


def write_files(files: Files, folder: Path) -> None:
    """Write files under a folder. One whose name this system cannot hold is left out."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        if os.name == "nt" and ":" in name:  # a part such as "C:" would leave the folder
            continue
        try:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
        except (OSError, ValueError):
            if re.fullmatch(r"\w{1,100}\.py", name):  # an ordinary name: the disk is at fault
                raise
