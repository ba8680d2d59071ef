"""A grades folder, and the record that it keeps of each student."""

import glob
import json
import re
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from labkit.checks.results import Result
from labkit.gradebook.code import KeptCode
from labkit.gradebook.lock import locked
from labkit.gradebook.scheme import kept_table, own_table, prepare
from labkit.gradebook.settings import CASES, read_settings
from labkit.gradebook.student import Student, code_folder, file_name
from labkit.running.files import Refused
from labkit.running.locating import submissions
from labkit.running.names import name_on_disk
from labkit.running.submission import Submission
from labkit.text import decode, write_text


@dataclass
class Record:
    """One student's result."""

    student: Student
    result: Result
    fingerprint: str = ""  # of all that the result depends on
    submission: str = ""  # the fingerprint of the student's files alone
    entry: str = ""  # which of those files was run
    notes: list[str] = field(default_factory=list)  # for the instructor alone
    unsandboxed: bool = False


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
        return [stopped] * self.settings.unfinished + self.settings.problems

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
        path = self._file(student_id)
        return _read(path, self.lab) if path.exists() else self.records().get(student_id)

    def store(self, record: Record) -> None:
        """Keep a record, in place of the student's last."""
        data = {
            **vars(record),
            "student": asdict(record.student),
            "result": record.result.to_data(),
        }
        path = self._file(record.student.id)
        write_text(path, json.dumps(data, indent=1))
        if not record.student.id.isascii():  # format 1 has the accents in the file's name
            for former in path.parent.glob(f"id-*{''.join(path.suffixes[-2:])}"):
                if not former.name.isascii():
                    former.unlink()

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

    def _file(self, student_id: str) -> Path:
        return self.path / "results" / f"id-{file_name(student_id)}.json"


def read_records(folder: Path, lab: str) -> dict[str, Record]:
    """Return the records in a grades folder, by student id."""
    records = (_read(path, lab) for path in sorted(folder.glob("results/id-*.json")))
    return {record.student.id: record for record in records}


def _read(path: Path, lab: str) -> Record:
    try:
        data = json.loads(path.read_bytes())
        student, result = Student(**data["student"]), Result.from_data(data["result"])
        return Record(**data | {"student": student, "result": result})
    except (OSError, ValueError, KeyError, TypeError):
        result = Result(lab)
        result.blame_the_grader(
            f"results/{name_on_disk(path.name)} is damaged; restore it, or grade this student again"
        )
        return Record(_owner(path.parents[1], path.stem), result)


def _owner(folder: Path, stem: str) -> Student:
    """Return whose a damaged record is, from the kept code or else from the feedback."""
    if student := KeptCode(folder / "code" / stem).student:
        return student
    key = stem.removeprefix("id-")
    for feedback in folder.glob(f"feedback/*_{glob.escape(key)}/feedback.txt"):
        if heading := re.match(r"\S+: (.*) \((.*)\)\n", decode(feedback.read_bytes())):
            return Student(heading[1], heading[2])
    return Student(key, key)
