"""One student's uploads: grouping their files into attempts, and choosing the one to grade."""

import posixpath
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import chain, count

from labkit.gradebook.intake.sites import Label
from labkit.gradebook.student import BRIGHTSPACE, CANVAS, Student
from labkit.lab import find_lab
from labkit.running.files import ARCHIVE, Entry, Files, Refused, read_entries
from labkit.running.locating import holds_a_program, is_students_module, submission_in
from labkit.running.names import python_name, without_suffix
from labkit.running.sources import imported_files

MOST_ATTEMPTS = 30  # that are looked into
_TEXT_FILE = re.compile(r"(?i)\.(py|txt|md|in)$")


@dataclass(frozen=True)
class Piece:
    """A file or folder of a download, with the student's own names for its files."""

    label: Label
    entries: list[Entry]
    source: str  # the download, or the folder in it


@dataclass
class HandIn:
    """One whole attempt, and what the site says of it."""

    student: Student
    entries: list[Entry]


def hand_ins(pieces: list[Piece], student_id: str) -> list[HandIn]:
    """Return one student's attempts, the latest first."""
    attempts = defaultdict(list)
    for piece in sorted(pieces, key=lambda piece: piece.label.number):
        # Where the names have no time, a download holds only the current attempt.
        attempts[piece.label.attempt or piece.source].append(piece)
    latest_first = sorted(
        attempts.values(), key=lambda own: (own[-1].label.student.time, own[-1].label.number)
    )[::-1]
    found = [HandIn(_student(own), _entries(own)) for own in latest_first]
    latest = found[0].student
    notes = list(latest.notes)
    is_ordered = latest.time or any(piece.label.number for piece in pieces)
    is_undated = not all(attempt.student.time for attempt in found)
    if len(found) > 1 and latest.site == BRIGHTSPACE and is_undated:
        notes.append("the uploads' dates could not be read, so none counts as the latest")
        found = [HandIn(replace(latest, time=""), _side_by_side(found))]
    elif not is_ordered and len(set(map(_listing, found))) > 1:
        notes.append("the downloads differ, and the one named last counts as the latest")
    return [HandIn(replace(h.student, id=student_id, notes=list(notes)), h.entries) for h in found]


def _student(pieces: list[Piece]) -> Student:
    """Return who made an attempt, with the address that feedback is best sent to."""
    student = pieces[-1].label.student
    if student.site != CANVAS:
        return student
    # Canvas shows feedback under the name of the file that it answers, so that should be text.
    texts = [piece.label for piece in pieces if _TEXT_FILE.search(piece.label.file)]
    if texts:
        return replace(student, address=texts[-1].student.address)
    return replace(student, feedback_as=pieces[-1].label.file)


def _side_by_side(attempts: list[HandIn]) -> list[Entry]:
    return [
        replace(entry, name=f"upload {number}/{entry.name}")
        for number, attempt in enumerate(attempts, start=1)
        for entry in attempt.entries
    ]


def _listing(hand_in: HandIn) -> frozenset[tuple[str, int]]:
    return frozenset((entry.name, entry.size) for entry in hand_in.entries if entry.size)


def _entries(pieces: list[Piece]) -> list[Entry]:
    """Return an attempt's files. Of two with one name, the newer keeps it."""
    files: dict[str, Entry] = {}
    seen = set()
    for piece in reversed(pieces):
        for entry in reversed(piece.entries):
            if (key := (piece.label.number, entry.name, entry.size)) in seen:
                continue  # two downloads hold the same file
            seen.add(key)
            names = [entry.name]
            if piece.label.student.site == CANVAS and "/" not in entry.name:
                # Canvas adds -1 to a name that was used before. But the -1 may be the student's.
                usual = without_suffix(entry.name)
                is_code = usual.lower().endswith((".py", ".zip"))
                names = [usual] if is_code else list(dict.fromkeys([entry.name, usual]))
            stem, extension = posixpath.splitext(names[0])
            if names[0] in files:
                numbered = (f"{stem} (older {n}){extension}" for n in count(2))
                spare = chain([f"{stem} (older){extension}"], numbered)
                names = [next(name for name in chain([entry.name], spare) if name not in files)]
            files |= {name: replace(entry, name=name) for name in names if name not in files}
    return list(files.values())


def attempt_to_grade(lab: str, attempts: list[HandIn]) -> tuple[Student, Files]:
    """Return the latest attempt that holds a program, or else the latest. Raises Refused.

    An attempt is graded whole and alone, unless it cannot load without files of the one before.
    """
    latest, *earlier = attempts[:MOST_ATTEMPTS]
    student, files = latest.student, read_entries(latest.entries)
    if not earlier:
        return student, files
    try:
        former, before = attempt_to_grade(lab, earlier)
        placed, borrowed = _borrow(lab, files, before)
    except Refused:
        return student, files
    if borrowed:
        names = ", ".join(sorted(borrowed))
        note = f"the last upload cannot load alone, so {names} came from an earlier one"
        return replace(student, notes=[*student.notes, note]), placed | borrowed
    could_hold_one = holds_a_program(lab, files) or any(map(ARCHIVE.search, files))
    if could_hold_one or not holds_a_program(lab, before):
        return student, files
    note = "the last upload holds no program, so an earlier one was graded"
    return replace(former, notes=list(dict.fromkeys([*former.notes, note]))), before


def _borrow(lab: str, files: Files, before: Files) -> tuple[Files, Files]:
    """Return an upload's files, placed among the earlier ones, and those of them that it needs."""
    old = submission_in(lab, before)
    sources = [name for name in files if python_name(name)]
    if not sources:
        return files, {}
    if holds_a_program(lab, files):
        home = submission_in(lab, files).folder
    else:
        home = posixpath.commonpath([posixpath.dirname(name) for name in sources])
    placed = {}
    for name in sorted(sources, key=len, reverse=True):  # a.py wins over a (1).py
        own = python_name(name).removeprefix(f"{home}/")
        twins = [other for other in old.files if f"/{other}".endswith(f"/{own}")]
        place = min(twins, key=len, default=posixpath.join(posixpath.dirname(old.entry), own))
        placed[place] = files[name]
    merged = old.files | placed
    parts = imported_files(old.entry, merged.get).keys() - {old.entry}
    ranks = find_lab(lab).rank(merged)
    starts = [name for name in placed.keys() & ranks.keys() - parts if not ranks[name][0][0]]
    needed = imported_files(min(starts, key=ranks.__getitem__, default=old.entry), merged.get)
    needed = {name: data for name, data in needed.items() if is_students_module(lab, name)}
    if not needed.keys() & placed.keys():
        return files, {}
    return placed, {name: data for name, data in needed.items() if name not in placed}
