"""The copy of a student's files that a grades folder keeps, and that an instructor may mend."""

import json
import shutil
from dataclasses import asdict
from itertools import count
from pathlib import Path

from labkit.gradebook.student import Student
from labkit.running.files import Files, Refused, folder_entries, read_entries, write_files
from labkit.text import fingerprint, write_text

_RECEIPT = ".receipt.json"  # hidden, and so no part of the submission


def files_fingerprint(files: Files) -> str:
    """Return a text that changes with the files, but not with their line endings."""
    pairs = ((ascii(name).encode(), files[name].replace(b"\r\n", b"\n")) for name in sorted(files))
    return fingerprint(*(part for pair in pairs for part in pair))


def move_aside(path: Path, shelf: Path) -> Path:
    """Move what someone has edited into another folder, under a new name, and return that."""
    shelf.mkdir(exist_ok=True)
    places = (shelf / f"{path.name}+{number}" for number in count(1))
    return path.rename(next(place for place in places if not place.exists()))


class KeptCode:
    """One student's folder in code/. Its receipt says whose it is, and what was put there."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._shelf = path.parent.with_name("replaced")
        self.student: Student | None = None  # None if nothing is kept
        self._received = self._written = ""
        try:
            receipt = json.loads((path / _RECEIPT).read_bytes())
            self._received, self._written = receipt["received"], receipt["written"]
            self.student = Student(**receipt["student"])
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
        return files_fingerprint(self.files()) if self.is_edited() else self._received

    def receive(self, student: Student, files: Files) -> None:
        """Keep what a download holds. Edits stand until the student hands in something else."""
        received = files_fingerprint(files)
        if received != self._received or not self.files():
            if self.is_edited():
                move_aside(self.path, self._shelf)
            shutil.rmtree(self.path, ignore_errors=True)
            write_files(files, self.path)
            self._received, self._written = received, files_fingerprint(self.files())
        self.student = student
        receipt = {"student": asdict(student), "received": received, "written": self._written}
        write_text(self.path / _RECEIPT, json.dumps(receipt, indent=1))

    def replaced(self) -> list[str]:
        """Return where the edited files are that had to make way for a new submission."""
        return sorted(f"replaced/{path.name}" for path in self._shelf.glob(f"{self.path.name}+*"))
