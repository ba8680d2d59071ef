"""A grades folder under review: saving decisions, and keeping the reports up to date.

A decision is on disk before the page hears that it is saved. The reports follow in a thread of
their own, which also notices what others do to the folder: a new run of `grade`, an edited
overrides.csv, an assistant's decisions copied in.
"""

import threading
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from labkit.errors import KitError
from labkit.gradebook.book import Book
from labkit.gradebook.decisions import OVERRIDES, Decision, Value, decision_files, save_decision
from labkit.gradebook.mark import Grade
from labkit.gradebook.records import Folder
from labkit.gradebook.reports import write_class_reports, write_student_reports
from labkit.gradebook.sheet import write_feedback
from labkit.text import fingerprint

WATCHED = ("run.json", "results", OVERRIDES, "course/course.ini")
PAUSE = 2  # seconds between looks at the folder


def key_of(student: str) -> str:
    """Return what stands for a student's id in the page, where names may be hidden."""
    return fingerprint(ascii(student).encode())[:12]


class Desk:
    """As a context, it keeps the reports up to date, and ends only when they are."""

    def __init__(self, path: Path, by: str, share: tuple[int, int] = (1, 1)) -> None:
        """Read the folder. `share` is (n, m) for the nth of m. Raises KitError."""
        self.by, self.share = by, share
        self.readings = 0  # how often the folder has been read
        self.trouble = ""  # why the reports are not up to date
        self.warnings: list[str] = []
        self._changing = threading.RLock()  # held while the book changes
        self._writing = threading.Lock()
        self._wake, self._ending = threading.Event(), False
        self._writer = threading.Thread(target=self._keep_up, daemon=True)
        self._last: tuple[Decision, Path] | None = None
        self._unreported: set[str] = set()  # students
        self._is_all_unreported = False
        folder = Folder.open(path)
        self.path = folder.path
        with folder.lock():
            self._read()

    def __enter__(self) -> "Desk":
        self._wake.set()
        self._writer.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._ending = True
        self._wake.set()
        self._writer.join()
        self.catch_up()

    @property
    def is_behind(self) -> bool:
        """Whether something is decided that the reports do not show yet."""
        return self._is_all_unreported or bool(self._unreported) or self._writing.locked()

    def grade(self, key: str) -> Grade:
        """Return the grade of the student with this key. Raises KeyError."""
        return self.book.grades[self._students[key]]

    def is_mine(self, grade: Grade) -> bool:
        """Return whether a student is in this share. A latecomer moves nobody else."""
        number, shares = self.share
        return int(key_of(grade.student.id), 16) % shares == number - 1

    def decide(
        self, key: str, answers: dict[str, Value], submission: str, seen: Collection[str]
    ) -> Decision:
        """Save a decision made on a submission. Raises KitError, ValueError or KeyError.

        It replaces only the decisions that its author has `seen`, so any other is a conflict.
        """
        with self._changing:
            grade = self.grade(key)
            standing = (d for question in answers for d in grade.decided.standing.get(question, ()))
            replaces = sorted({decision.id for decision in standing if decision.id in seen})
            decision = Decision(grade.student.id, submission, answers, replaces, self.by)
            draft = self._last if self._last and self._is_draft(self._last[0], decision) else None
            if draft:
                decision = replace(decision, replaces=sorted({*replaces, *draft[0].replaces}))
            self._last = decision, save_decision(self.path, decision)
            self._files.add(str(self._last[1]))
            if draft:
                with suppress(OSError):
                    draft[1].unlink()
                    self._files.discard(str(draft[1]))
            self.book.add(decision)
            self._unreported.add(decision.student)
        self._wake.set()
        return decision

    @staticmethod
    def _is_draft(earlier: Decision, later: Decision) -> bool:
        """Return whether all of a decision is replaced, as while a comment is being typed."""
        return earlier.id in later.replaces and set(earlier.answers) <= set(later.answers)

    def look(self) -> None:
        """Read the folder again if someone else has changed it. Trouble is kept, not raised."""
        self.catch_up(write=False)

    def catch_up(self, write: bool = True) -> None:
        """Bring the book, and then the reports, up to date. Trouble is kept, not raised."""
        if not (write and (self.is_behind or self.trouble)) and not self._has_changed():
            return
        with self._writing:
            try:
                with self.book.folder.lock():
                    if self._has_changed():
                        self._read()
                    if write:
                        self._write()
                        self.trouble = ""
            except (KitError, OSError) as error:
                self.trouble = str(error)

    def _keep_up(self) -> None:
        while not self._ending:
            self._wake.wait(PAUSE)
            self._wake.clear()
            self.catch_up()

    def _has_changed(self) -> bool:
        files = set(decision_files(self.path))
        if files == self._files and self._times() == self._read_at:
            return False
        with self._changing:  # the difference may be a decision that was being saved
            return set(decision_files(self.path)) != self._files or self._times() != self._read_at

    def _times(self) -> list[tuple[int, int] | None]:
        paths = (self.path / name for name in WATCHED)
        return [(p.stat().st_mtime_ns, p.stat().st_size) if p.exists() else None for p in paths]

    def _read(self) -> None:
        with self._changing:
            times, files = self._times(), set(decision_files(self.path))
            book = Book(Folder.open(self.path))
            _ = book.similar  # worked out now, under the folder's lock
            self._students = {key_of(student): student for student in book.grades}
            self.book, self._read_at, self._files = book, times, files
            self.readings += 1
            self._is_all_unreported = True

    def _write(self) -> None:
        with self._changing:
            students, self._unreported = self._unreported & set(self.book.grades), set()
        is_all, self._is_all_unreported = self._is_all_unreported, True  # should this fail
        if is_all:
            write_student_reports(self.book)
        for student in students:
            write_feedback(self.path, self.book.grades[student])
        self._is_all_unreported = False
        self.warnings = write_class_reports(self.book).warnings
