"""Sorting the files of a course site's download, or of a plain folder, by student."""

import io
import os
import re
import zipfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace

from labkit.kit import KitError, decode
from labkit.running.files import ZIP_ERRORS, Entry, is_clutter

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_MOODLE = re.compile(r"(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_[a-z]+(?:_?/|_)(?P<file>.+)")
_BLACKBOARD = re.compile(
    r"(?P<head>[^/]+_[^/]+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
_BRIGHTSPACE = re.compile(
    r"(?P<id>\d+-\d+) - (?P<name>[^/]+?) ?- (?P<month>[A-Z][a-z]{2})[a-z]*\.? (?P<day>\d\d?), "
    r"(?P<year>\d{4}) (?P<hour>\d\d?)[:_]?(?P<minute>\d\d)\s(?P<half>[AP]M)(?:/| - )(?P<file>.+)"
)
_CANVAS = re.compile(
    r"(?:(?P<early>LATE_)(?=anon_))?(?P<name>[^/]*?)(?P<late>_LATE)?"
    r"_(?P<id>\d+|(?<=anon_)[A-Za-z0-9]+)_(?:(?P<number>\d+)_(?P<file>.+)|(?:text|link)\.html)"
)


@dataclass
class Student:
    """Who handed something in."""

    name: str
    id: str
    late: str = ""  # "yes" or "no", where the download says
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Piece:
    """One file, with what its name in the download tells."""

    student: Student
    entry: Entry | None  # under the student's own name for it; None for a receipt
    attempt: str = ""  # later attempts sort later
    number: int = 0  # Canvas's file id


def sort_download(entries: list[Entry]) -> tuple[list[tuple[Student, list[Entry]]], list[str]]:
    """Return each student with the files of one attempt, and the names that match no student."""
    entries = _unwrapped([e for e in entries if not _is_litter(e.name)])
    users = _blackboard_users(entries)
    pieces = [_piece(entry, users) for entry in entries]
    tops = [
        (entry.name.partition("/")[0], piece) for entry, piece in zip(entries, pieces, strict=True)
    ]
    matched = {top for top, piece in tops if piece}
    plain = {_plain_top(e) for e, piece in zip(entries, pieces, strict=True) if not piece} - {""}
    if len(plain) > len(matched):
        _refuse_a_zipped_download(entries)
        stems = [_stem(top) for top in plain]
        pieces = [piece or _plain_piece(e, stems) for e, piece in zip(entries, pieces, strict=True)]
    by_student = defaultdict(list)
    for piece in filter(None, pieces):
        by_student[piece.student.id].append(piece)
    unmatched = [entry.name for entry, piece in zip(entries, pieces, strict=True) if not piece]
    return [_latest_attempt(own) for own in by_student.values()], sorted(unmatched)


def _is_litter(name: str) -> bool:
    """Return whether the file is a system's litter. One that tries to escape must be seen."""
    parts = name.split("/")
    return ".." not in parts and (is_clutter(parts[0]) or is_clutter(parts[-1]))


def _match(name: str) -> re.Match[str] | None:
    patterns = (_MOODLE, _BLACKBOARD, _BRIGHTSPACE, _CANVAS)
    return next(filter(None, (pattern.fullmatch(name) for pattern in patterns)), None)


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Return the entries without a folder that wraps them all, unless it is one student's."""
    while len({entry.name.partition("/")[0] for entry in entries}) == 1:
        inner = [entry.name.partition("/")[2] for entry in entries]
        is_a_student = {"threeInARowSolver.py", "main.py", "__main__.py", ""} & set(inner)
        if is_a_student or (_match(entries[0].name) and not any(map(_match, inner))):
            break
        entries = [replace(entry, name=name) for entry, name in zip(entries, inner, strict=True)]
    return entries


def _piece(entry: Entry, users: dict[str, Student]) -> _Piece | None:
    match = _match(entry.name)
    if match is None:
        return None
    own = replace(entry, name=match["file"]) if match["file"] else None
    if match.re is _MOODLE:
        return _Piece(Student(match["name"], match["id"]), own)
    if match.re is _BLACKBOARD:
        return _Piece(users[match["head"]], own, match["when"])
    if match.re is _BRIGHTSPACE:
        month = _MONTHS.find(match["month"].lower()) // 4 + 1
        hour = int(match["hour"]) % 12 + 12 * (match["half"] == "PM")
        when = f"{match['year']}-{month:02}-{int(match['day']):02} {hour:02}:{match['minute']}"
        return _Piece(Student(match["name"], match["id"]), own, when)
    late = "yes" if match["late"] or match["early"] else "no"
    if own:  # Canvas adds -1, -2 to a name that the student has used before
        own = replace(own, name=re.sub(r"(?:-\d+)+(?=\.\w+$)", "", own.name))
    return _Piece(Student(match["name"], match["id"], late), own, number=int(match["number"] or 0))


def _blackboard_users(entries: list[Entry]) -> dict[str, Student]:
    """Return the student for each "<assignment>_<username>". Both may hold underscores."""
    matches = [(m, entry) for entry in entries if (m := _BLACKBOARD.fullmatch(entry.name))]
    heads = [match["head"] for match, _ in matches]
    title = os.path.commonprefix(heads).rfind("_") + 1
    users = {head: Student(head[title:], head[title:]) for head in heads}
    for match, entry in matches:
        if not match["file"] and not entry.is_link and entry.size < 1 << 20:  # a receipt
            with suppress(*ZIP_ERRORS):
                named = re.search(r"(?m)^Name: (.+) \((.+)\)\s*$", decode(entry.read()))
                if named and match["head"].endswith(f"_{named[2]}"):
                    users[match["head"]] = Student(named[1], named[2])
    return users


def _plain_top(entry: Entry) -> str:
    """Return the folder, zip or Python file at the top that this entry belongs to, or ""."""
    top, slash, _ = entry.name.partition("/")
    is_submission = slash or entry.is_link or top.lower().endswith((".py", ".zip"))
    return top if is_submission and top != ".." else ""


def _stem(top: str) -> str:
    return re.sub(r"(?i)\.(py|zip)$", "", top)


def _plain_piece(entry: Entry, stems: list[str]) -> _Piece | None:
    top = _plain_top(entry)
    if not top:
        return None
    student = Student(_stem(top), _stem(top) if stems.count(_stem(top)) == 1 else top)
    return _Piece(student, replace(entry, name=entry.name.partition("/")[2] or top))


def _refuse_a_zipped_download(entries: list[Entry]) -> None:
    """Raise KitError if the only submission is really a whole download, lest it get one grade."""
    if len(entries) == 1 and not entries[0].is_link and entries[0].size < 1 << 28:
        with suppress(*ZIP_ERRORS), zipfile.ZipFile(io.BytesIO(entries[0].read())) as archive:
            if any(map(_match, archive.namelist())):
                raise KitError(f"{entries[0].name} is a whole download: name that zip itself")


def _latest_attempt(pieces: list[_Piece]) -> tuple[Student, list[Entry]]:
    """Return the student, and the files of the last attempt that has any code."""
    attempts = sorted({piece.attempt for piece in pieces})
    with_code = [
        piece.attempt
        for piece in pieces
        if piece.entry and piece.entry.name.lower().endswith((".py", ".zip"))
    ]
    chosen = max(with_code or attempts)
    own = sorted((piece for piece in pieces if piece.attempt == chosen), key=lambda p: p.number)
    student = replace(own[-1].student, notes=[])
    if chosen != attempts[-1]:
        student.notes.append(f"the last attempt holds no code, so that of {chosen} was graded")
    by_name = {piece.entry.name: piece.entry for piece in own if piece.entry}  # the last one wins
    return student, list(by_name.values())
