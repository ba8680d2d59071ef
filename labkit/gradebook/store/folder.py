"""A grades folder: its settings, its table, and each student's record and code."""

from contextlib import AbstractContextManager
from pathlib import Path

from labkit.gradebook.store.code import KeptCode
from labkit.gradebook.store.course_copy import kept_table, own_table, prepare
from labkit.gradebook.store.lock import locked
from labkit.gradebook.store.records import (
    Record,
    read_record,
    read_records,
    record_file,
    store_record,
)
from labkit.gradebook.store.settings import CASES, read_settings
from labkit.gradebook.student import Student, code_folder
from labkit.running.files import Refused
from labkit.running.locating import submissions
from labkit.running.submission import Submission


class Folder:
    """The folder that a class is graded into. It needs nothing outside itself."""

    def __init__(
        self, path: Path, lab: str = "", seed: str | None = None, points: Path | None = None
    ) -> None:
        """Read a folder. Given a lab, first start it or bring it up to date, as `prepare` does."""
        if lab:
            prepare(path, lab, seed, points)
        self.path = path.resolve()
        self.settings = read_settings(self.path)
        self.lab, self.seed = self.settings.lab, self.settings.seed
        self.cases_file = self.path / CASES
        self.points = own_table(self.settings)
        self.table = kept_table(self.path, self.settings)

    @classmethod
    def open(cls, path: Path) -> "Folder":
        """Return a graded folder, and change nothing in it. Raises KitError."""
        return cls(path)

    @property
    def problems(self) -> list[str]:
        """Sentences for the instructor, on files that belong to no student and the like."""
        stopped = "The last labkit grade did not finish, so some results may be old. Run it again."
        return ([stopped] if self.settings.unfinished else []) + self.settings.problems

    @property
    def unsandboxed(self) -> bool:
        """Whether any of the results came from code that ran without a sandbox."""
        return self.settings.unsandboxed

    def lock(self) -> AbstractContextManager[None]:
        """Return a context in which no other command writes here. It raises KitError if one is."""
        return locked(self.path)

    def records(self) -> dict[str, Record]:
        """Return the records by student id. A damaged one is a grader error."""
        return read_records(self.path, self.lab)

    def record(self, student_id: str) -> Record | None:
        """Return one student's record."""
        path = record_file(self.path, student_id)
        return read_record(path, self.lab) if path.exists() else self.records().get(student_id)

    def store(self, record: Record) -> None:
        """Keep a record, in place of the student's last."""
        store_record(self.path, record)

    def kept(self, student: Student) -> KeptCode:
        """Return the folder's copy of a student's files."""
        return KeptCode(self.path / code_folder(student))

    def code(self, student_id: str) -> Submission | None:
        """Return the program that a student's result is for, if there is one and it is kept."""
        record = self.record(student_id)
        if record is None or not record.entry:
            return None
        try:
            programs = submissions(self.lab, self.kept(record.student).files())
        except Refused:
            return None
        return programs.get(record.entry)
