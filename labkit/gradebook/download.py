"""Sorting the files of a course site's download, or of a plain folder, by student."""

import io
import os
import re
import zipfile
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace

from labkit.errors import KitError
from labkit.lab import labs
from labkit.running.files import ZIP_ERRORS, Entry, is_clutter
from labkit.text import decode

_PROGRAM_FILES = ("__main__.py", *(n for lab in labs().values() for n in (lab.starter, *lab.given)))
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


Attempt = list[Entry]


@dataclass(frozen=True)
class _Piece:
    """One file, with what its name in the download tells."""

    student: Student
    entry: Entry | None  # under the student's own name for it; None for a receipt
    attempt: str = ""  # shared by the files of one attempt: its time, or in Canvas a zip's name
    number: int = 0  # Canvas's file id, which is higher for a newer file

    @property
    def is_from_canvas(self) -> bool:
        return bool(self.student.late)  # no other site's names tell lateness


def sort_download(entries: list[Entry]) -> tuple[list[tuple[Student, list[Attempt]]], list[str]]:
    """Return each student with their attempts, latest first, and the names left over."""
    entries = _unwrapped(entries)
    users = _blackboard_users(entries)
    pieces = [_piece(entry, users) for entry in entries]
    # Canvas's pattern is loose enough to fit a name such as bob_2026_03_26.py by chance.
    canvas = {(p.student.id, p.student.name) for p in pieces if p and p.is_from_canvas}
    by_chance = len(canvas) > len(dict(canvas))
    matched = {piece.student.id for piece in pieces if piece}
    plain = {_plain_top(e) for e, piece in zip(entries, pieces, strict=True) if not piece} - {""}
    if by_chance or not matched or len(plain) > len(matched):
        _refuse_a_wrong_level(entries)
        stems = [_stem(top) for top in set(map(_plain_top, entries))]
        pieces = [
            piece if piece and not piece.is_from_canvas else _plain_piece(entry, stems)
            for entry, piece in zip(entries, pieces, strict=True)
        ]
    by_student = defaultdict(list)
    for piece in filter(None, pieces):
        by_student[piece.student.id].append(piece)
    unmatched = [entry.name for entry, piece in zip(entries, pieces, strict=True) if not piece]
    unmatched = [name for name in sorted(unmatched) if not is_clutter(name.rpartition("/")[2])]
    return [_attempts(own) for own in by_student.values()], unmatched


def _match(name: str) -> re.Match[str] | None:
    patterns = (_MOODLE, _BLACKBOARD, _BRIGHTSPACE, _CANVAS)
    return next(filter(None, (pattern.fullmatch(name) for pattern in patterns)), None)


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Return the entries without litter, or a folder that wraps them all and is not a student's."""
    while True:
        entries = [entry for entry in entries if not is_clutter(entry.name.partition("/")[0])]
        if len({entry.name.partition("/")[0] for entry in entries}) != 1:
            return entries
        inner = [entry.name.partition("/")[2] for entry in entries]
        is_a_student = {*_PROGRAM_FILES, ""} & set(inner) or _match(entries[0].name)
        if is_a_student and not any(map(_match, inner)):
            return entries
        entries = [replace(entry, name=name) for entry, name in zip(entries, inner, strict=True)]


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
    if own:  # to a name that was used before, Canvas adds -1 and a browser (1)
        own = replace(own, name=re.sub(r"(?:-\d+| ?\(\d+\))+(?=\.\w+$)", "", own.name))
    # A zip is an attempt by itself, and loose files are one together.
    attempt = own.name if own and own.name.lower().endswith(".zip") else ""
    return _Piece(
        Student(match["name"], match["id"], late), own, attempt, int(match["number"] or 0)
    )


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
    return top if is_submission and top not in ("..", *_PROGRAM_FILES) else ""


def _stem(top: str) -> str:
    return re.sub(r"(?i)\.(py|zip)$", "", top)


def _plain_piece(entry: Entry, stems: list[str]) -> _Piece | None:
    top = _plain_top(entry)
    if not top:
        return None
    student = Student(_stem(top), _stem(top) if stems.count(_stem(top)) == 1 else top)
    return _Piece(student, replace(entry, name=entry.name.partition("/")[2] or top))


def _refuse_a_wrong_level(entries: list[Entry]) -> None:
    """Raise KitError for one student's folder, or a folder with only a whole download in it."""
    names = [entry.name for entry in entries]
    deeper = [
        n for n in names if n.endswith(".zip") or n.partition("/")[2].endswith(_PROGRAM_FILES)
    ]
    if set(names) & set(_PROGRAM_FILES) and not deeper:
        raise KitError("this is one student's work: name the folder that their folder is in")
    if len(entries) == 1 and not entries[0].is_link and entries[0].size < 1 << 28:
        with suppress(*ZIP_ERRORS), zipfile.ZipFile(io.BytesIO(entries[0].read())) as archive:
            if any(map(_match, archive.namelist())):
                raise KitError(f"{entries[0].name} is a whole download: name that zip itself")


def _attempts(pieces: list[_Piece]) -> tuple[Student, list[Attempt]]:
    """Return the student as the newest file names them, and their attempts, latest first."""
    pieces = sorted(pieces, key=lambda piece: (piece.number, piece.attempt))
    attempts: dict[str, dict[str, Entry]] = {}
    for piece in pieces:
        files = attempts[piece.attempt] = attempts.pop(piece.attempt, {})  # now the last
        if piece.entry:
            files[piece.entry.name] = piece.entry
    return pieces[-1].student, [list(files.values()) for files in reversed(attempts.values())]
