"""Reading submitted folders and zips into memory, within limits. Nothing is extracted in place."""

import copy
import io
import os
import posixpath
import re
import stat
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from labkit.errors import KitError
from labkit.running.names import (
    is_device,
    likely_encoding,
    name_for_disk,
    name_for_windows,
    name_on_disk,
)
from labkit.text import decode

MAX_FILES = 2000
MAX_MEGABYTES = 50
MAX_NESTING = 3
ON_WINDOWS = os.name == "nt"
_DEFLATE64 = 9  # a method of compression that Windows and 7-Zip may use
MARKER = ".folder"  # a hidden file that stands for its folder, so that an empty one is noticed too
ARCHIVE = re.compile(r"\.(zipx?|rar|7z|tgz|tar(\.[gbx]z2?)?)$", re.IGNORECASE)

# Folders that get zipped up with a submission, but are no part of it.
_CLUTTER = {"__MACOSX", "__pycache__", "labkit", "node_modules", "site-packages", "tests", "venv"}
_ENVIRONMENT = {"bin", "include", "lib", "lib64", "share", "Include", "Lib", "Scripts"}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)

Files = dict[str, bytes]
"""The contents of files, by relative path with forward slashes."""


class Refused(KitError):
    """A submission cannot be graded: it is unsafe or too big, or holds no program."""


class Unreadable(Refused):
    """The grader cannot read a submission, which for all it knows is right."""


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
    """List a folder's files, without following links or entering clutter or `skip`.

    What cannot be listed is there too, as an entry that cannot be read.
    """
    entries = []

    def named(path: Path) -> str:
        return "/".join(map(name_on_disk, path.relative_to(folder).parts))

    def failed(error: OSError) -> None:
        name = f"{named(Path(error.filename))}/*".lstrip("/")
        entries.append(Entry(name, 0, False, partial(_fail, error)))

    for parent, folders, names in os.walk(folder, onerror=failed):
        here = Path(parent)
        entries += [_marker(named(here / name)) for name in folders if here / name != skip]
        folders[:] = [
            name
            for name in sorted(folders)
            if not (is_clutter(name) or here / name == skip)
            and not ("pyvenv.cfg" in names and name in _ENVIRONMENT)
        ]
        for name in sorted(names) + [name for name in folders if os.path.islink(here / name)]:
            try:
                status = (here / name).lstat()
                size, is_link = status.st_size, not stat.S_ISREG(status.st_mode)
            except OSError:
                size, is_link = 0, False
            entries.append(Entry(named(here / name), size, is_link, (here / name).read_bytes))
    return entries


def zip_entries(archive: zipfile.ZipFile) -> list[Entry]:
    """List a zip's files. They can be read for as long as the zip is open."""
    infos = archive.infolist()
    # A name that is not marked as UTF-8 is in that all the same, or in its maker's code page.
    raw = {info: info.orig_filename.encode("cp437") for info in infos if not info.flag_bits & 0x800}
    encoding = likely_encoding(list(raw.values()))
    entries = []
    for info in infos:
        name = _second_name(info) or (raw[info].decode(encoding) if info in raw else info.filename)
        name = unicodedata.normalize("NFC", name).replace("\\", "/").removeprefix("./")
        if name.endswith("/") or name in ("", "."):
            entries.append(_marker(name.strip("/")))
        else:
            is_link = stat.S_ISLNK(info.external_attr >> 16)
            entries.append(Entry(name, info.file_size, is_link, partial(_read, archive, info)))
    return entries


def _second_name(info: zipfile.ZipInfo) -> str:
    """Return the name in UTF-8 that WinZip and WinRAR add to one in a code page, or ""."""
    extra = info.extra
    while len(extra) >= 4:
        kind, size = struct.unpack("<HH", extra[:4])
        if kind == 0x7075:  # a version and a checksum come first
            return extra[9 : 4 + size].decode(errors="replace")
        extra = extra[4 + size :]
    return ""


def _marker(folder: str) -> Entry:
    return Entry(f"{folder}/{MARKER}".lstrip("/"), 0, False, bytes)


def _fail(error: OSError) -> bytes:
    raise error


def _read(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & 1:
        raise ValueError("it needs a password")
    if info.compress_type == _DEFLATE64:
        # For a small file it seldom differs from the usual method. The checksum tells if it did.
        usual = copy.copy(info)
        usual.compress_type = zipfile.ZIP_DEFLATED
        with suppress(*ZIP_ERRORS):
            return _read(archive, usual)
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is not compressed in the usual way")  # nor could its size be capped
    with archive.open(info) as file:
        return file.read(info.file_size)


def read_entries(entries: list[Entry]) -> Files:
    """Return one submission's files, with its zips opened as folders. Raises Refused."""
    reader = _Reader()
    reader.add(entries, "", 0)
    files = reader.files
    for folder in reader.opened:
        files = _unpacked_in_place(files, folder)
    return _without_devices(files) if ON_WINDOWS else files


class _Reader:
    """Gathers one submission's files, and holds all of them together to the limits."""

    def __init__(self) -> None:
        self.files: Files = {}
        self.opened: list[str] = []  # the folders that stand for zips
        self._count = 0
        self._size = 0

    def add(self, entries: list[Entry], prefix: str, nesting: int) -> None:
        """Read the entries of a folder or zip, which is inside `nesting` zips. Raises Refused."""
        environments = _environment_folders(entries)
        for entry in entries:
            parts = entry.name.split("/")
            if ".." in parts or re.match("/|[A-Za-z]:", entry.name):
                raise Refused(f"{entry.name} would land outside its folder")
            if any(map(is_clutter, parts)) or f"{entry.name}/".startswith(environments):
                continue
            self._admit(entry)
            name = prefix + "/".join(part for part in parts if part not in ("", "."))
            try:
                self._store(name, entry.read(), nesting)
            except ZIP_ERRORS as error:
                if not _is_a_document(name):
                    reason = getattr(error, "strerror", None) or error
                    raise Unreadable(f"{entry.name} cannot be read: {reason}") from None

    def _admit(self, entry: Entry) -> None:
        """Count an entry before it is read. Raises Refused if it is a link or breaks a limit."""
        if entry.is_link:
            raise Refused(f"{entry.name} is a link, not a file")
        self._count += 1
        self._size += entry.size
        if self._count > MAX_FILES:
            raise Refused(f"it holds over {MAX_FILES:,} files")
        if self._size > MAX_MEGABYTES << 20:
            raise Refused(f"it holds over {MAX_MEGABYTES} MB")

    def _store(self, name: str, data: bytes, nesting: int) -> None:
        """Keep a file, or if it is a zip, the files in it."""
        is_a_zip = name.lower().endswith(".zip") and zipfile.is_zipfile(io.BytesIO(data))
        if not is_a_zip:
            self.files[name] = data
            return
        if nesting == MAX_NESTING:
            raise Refused(f"it has zips nested more than {MAX_NESTING} deep")
        folder = name[: -len(".zip")]
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            self.add(zip_entries(archive), f"{folder}/", nesting + 1)
        self.opened.append(folder)


def _environment_folders(entries: list[Entry]) -> tuple[str, ...]:
    """Return the folders of any virtual environments among some entries."""
    configs = [entry.name for entry in entries if entry.name.endswith("pyvenv.cfg")]
    homes = [name.removesuffix("pyvenv.cfg") for name in configs]
    return tuple(f"{home}{folder}/" for home in homes for folder in _ENVIRONMENT)


def _unpacked_in_place(files: Files, folder: str) -> Files:
    """Move a zip's files up beside it, if a program there imports a module or package of them."""
    parent, stem = posixpath.split(folder)
    beside = [n for n in files if n.endswith(".py") and posixpath.dirname(n) == parent]
    imported = {module for name in beside for module in _imported(files[name])}
    as_a_package = re.compile(rf"\b{re.escape(stem)}(\.| +import +){re.escape(stem)}\b")
    is_a_package = any(as_a_package.search(decode(files[name])) for name in beside)
    is_wrapped = (
        f"{folder}/{stem}/{stem}.py" in files and f"{folder}/{stem}/__init__.py" not in files
    )
    if is_wrapped and not is_a_package:  # the module was put in a folder to be zipped
        folder = f"{folder}/{stem}"
    inside = [name.removeprefix(f"{folder}/") for name in files if name.startswith(f"{folder}/")]
    modules = {name.partition("/")[0] for name in inside if re.fullmatch(r"\w+/\w+\.py", name)}
    if f"{stem}.py" in inside:  # its folder would hide it from an import
        modules.add(stem)
    moves = {f"{folder}/{name}": posixpath.join(parent, name) for name in inside}
    is_in_the_way = (files.keys() - moves.keys()) & set(moves.values())
    if is_in_the_way or not modules & imported:
        return files
    return {moves.get(name, name): data for name, data in files.items()}


def _imported(source: bytes) -> list[str]:
    """Return the top-level names that a source file imports, even if it does not parse."""
    lines = re.findall(r"(?m)^\s*(?:from +(\w+)|import +([\w., ]+))", decode(source))
    names = (name for package, listed in lines for name in (package or listed).split(","))
    return [re.split("[. ]", name.strip())[0] for name in names]


def _without_devices(files: Files) -> Files:
    """Rename what Windows cannot hold. A module such as aux is renamed in the code too."""
    sources = [name for name in files if name.endswith(".py")]
    modules = {part for name in sources for part in name[:-3].split("/") if is_device(part)}
    renamed = {}
    for name, data in files.items():
        for module in modules if name in sources else ():
            data = re.sub(rb"\b%s\b" % re.escape(module).encode(), rb"\g<0>_", data)
        renamed[name_for_windows(name)] = data
    return renamed


def _is_a_document(name: str) -> bool:
    """Return whether a file is sure to be no part of a program."""
    return bool(re.search(r"(?i)\.(pdf|docx?|odt|png|jpe?g|gif|mp4|mov)$", name))


def write_files(files: Files, folder: Path) -> None:
    """Write files under a folder. One whose name this system cannot hold is left out."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        if ON_WINDOWS and name_for_windows(name) != name:  # a device, or a part such as "C:"
            continue
        try:
            path = folder / name_for_disk(name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        except (OSError, ValueError):
            is_ordinary = re.fullmatch(r"\w{1,100}\.py", name, re.ASCII)
            if is_ordinary:  # so the disk is at fault
                raise
