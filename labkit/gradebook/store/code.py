"""The copy of a student's files that a grades folder keeps, and that an instructor may mend."""

import json
import shutil
from dataclasses import asdict
from itertools import count
from pathlib import Path

from labkit.gradebook.student import Student
from labkit.running.files import (
    Files,
    Refused,
    folder_entries,
    is_clutter,
    read_entries,
    write_files,
)
from labkit.text import fingerprint, patiently, write_text

_RECEIPT = ".receipt.json"  # hidden, and so no part of the submission
_LEFT_BY_TOOLS = ("__pycache__", ".DS_Store", "Thumbs.db", "desktop.ini")


def files_fingerprint(files: Files) -> str:
    """Return a text that changes with the files, but not with their line endings."""
    pairs = ((ascii(name).encode(), files[name].replace(b"\r\n", b"\n")) for name in sorted(files))
    return fingerprint(*(part for pair in pairs for part in pair))


def move_aside(path: Path, shelf: Path) -> Path:
    """Move what someone has edited into another folder, under a new name, and return that."""
    shelf.mkdir(exist_ok=True)
    stem, suffix = (path.name, "") if path.is_dir() else (path.stem, path.suffix)
    places = (shelf / f"{stem}+{number}{suffix}" for number in count(1))
    place = next(place for place in places if not place.exists())
    patiently(lambda: path.rename(place))
    return place


class KeptCode:
    """One student's folder in code/. Its receipt says whose it is, and what was put there."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._shelf = path.parent.with_name("replaced")
        self.student: Student | None = None  # None if nothing is kept
        self.received = self._written = ""  # fingerprints, of the download's files and of ours
        try:
            receipt = json.loads((path / _RECEIPT).read_bytes())
            self.received, self._written = receipt["received"], receipt["written"]
            self.student = Student.from_data(receipt["student"])
        except (OSError, ValueError, KeyError, TypeError):
            pass

    def files(self) -> Files:
        """Return the files as they are now. Raises Refused."""
        return read_entries(folder_entries(self.path)) if self.path.is_dir() else {}

    def is_edited(self) -> bool:
        """Return whether someone has changed the files since they were put here."""
        try:
            files = self.files()
        except Refused:
            return True
        return bool(self.student and files) and files_fingerprint(files) != self._written

    def submission_fingerprint(self) -> str:
        """Return the fingerprint of what was handed in, or of the edited files."""
        return files_fingerprint(self.files()) if self.is_edited() else self.received

    def receive(self, student: Student, files: Files) -> None:
        """Keep what a download holds. Edits stand until the student hands in something else."""
        received = files_fingerprint(files)
        if received != self.received or not self.files():
            if self.is_edited() or self._holds_more():
                move_aside(self.path, self._shelf)
            elif self.path.exists():
                patiently(lambda: shutil.rmtree(self.path))
            write_files(files, self.path)
            self.received, self._written = received, files_fingerprint(self.files())
        self.student = student
        receipt = {"student": asdict(student), "received": received, "written": self._written}
        write_text(self.path / _RECEIPT, json.dumps(receipt, indent=1))

    def _holds_more(self) -> bool:
        """Return whether someone has added what is no part of a submission, such as tests/."""
        names = {path.name for path in self.path.rglob("*")} - {_RECEIPT, *_LEFT_BY_TOOLS}
        return any(map(is_clutter, names))

    def replaced(self) -> list[str]:
        """Return where the edited files are that had to make way for a new submission."""
        return sorted(f"replaced/{path.name}" for path in self._shelf.glob(f"{self.path.name}+*"))
