"""Files in a grades folder that look like someone's decisions, and that are not read."""

import os
import re
import zipfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from labkit.gradebook.store.decisions import FOLDER, OVERRIDES, decision_files, parse_decision
from labkit.gradebook.store.own_files import EDITED
from labkit.gradebook.store.records import RESULTS
from labkit.running.files import ARCHIVE, ZIP_ERRORS, is_clutter
from labkit.running.names import name_on_disk

_NOT_SEARCHED = ("code", "course", "replaced", "listings", "lecture", RESULTS)
_LARGEST = 1 << 20  # bytes of a decision


def unread_files(folder: Path, read_ids: Collection[str]) -> list[str]:
    """Return a sentence for each such file, or for each folder of them."""
    read = set(decision_files(folder))
    sentences: dict[str, None] = {}
    for path in _files(folder):
        if str(path) not in read and (sentence := _why_unread(folder, path, read_ids)):
            sentences[name_on_disk(sentence)] = None
    return list(sentences)


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        skipped = () if parent != str(folder) else _NOT_SEARCHED
        folders[:] = sorted(n for n in folders if n not in skipped and not is_clutter(n))
        for name in sorted(names):
            if not (is_clutter(name) or name.startswith("~") or name.endswith(".partial")):
                yield Path(parent, name)


def _why_unread(folder: Path, path: Path, read_ids: Collection[str]) -> str:
    inside = path.relative_to(folder)
    name, top = inside.as_posix(), inside.parts[0]
    if top == EDITED:
        return (
            f"{name} holds someone's changes to a report, which was written anew. They do not "
            f"count. Enter them in labkit review or {OVERRIDES}, and delete that file."
        )
    if top == "feedback":
        is_a_copy = path.name != "feedback.txt" and "feedback" in path.name.casefold()
        return f"{name} is not the kit's, and is not uploaded." if is_a_copy else ""
    if name != OVERRIDES and re.search("(?i)overrid", path.name):
        if _is_same(path, folder / OVERRIDES):
            return ""
        return f"{name} is not read. If its rows should count, put them in {OVERRIDES}."
    if ARCHIVE.search(path.name) and name != "upload/feedback.zip":
        if top.startswith(FOLDER) or _zips_decisions(path, read_ids):
            return f"{name} is not read. If it holds decisions, unpack them into {FOLDER}/."
    elif ".json" in path.name.lower() and _is_new_decision(_small(path), read_ids):
        if top.startswith(FOLDER):
            return f"{name} is not read. To make it count, end its name in .json."
        where = (
            f"{inside.parent.as_posix()}/ holds" if len(inside.parts) > 1 else f"{name} is among"
        )
        return f"{where} decisions that are not read. To make them count, move them to {FOLDER}/."
    elif top.startswith(FOLDER) and ".json" not in path.name.lower():
        return f"{name} is not read, since it is no decision of labkit review's."
    return ""


def _small(path: Path) -> bytes:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size < _LARGEST:
            return path.read_bytes()
    return b""


def _is_same(path: Path, other: Path) -> bool:
    return _small(path) == _small(other) != b""


def _is_new_decision(data: bytes, read_ids: Collection[str]) -> bool:
    try:
        return b'"' in data and parse_decision(data).id not in read_ids
    except ValueError:
        return False


def _zips_decisions(path: Path, read_ids: Collection[str]) -> bool:
    with suppress(*ZIP_ERRORS), zipfile.ZipFile(path) as archive:
        small = [info for info in archive.infolist() if info.file_size < _LARGEST]
        if any(re.search("(?i)overrid", info.filename) for info in small):
            return True
        candidates = (info for info in small if info.filename.endswith(".json"))
        return any(_is_new_decision(archive.read(info), read_ids) for info in candidates)
    return bool(re.search(f"(?i){FOLDER}", path.name))
