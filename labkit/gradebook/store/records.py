"""The record that a grades folder keeps of each student, in results/."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path

from labkit.checks.results import Result
from labkit.gradebook.store.code import KeptCode
from labkit.gradebook.store.published import published_students
from labkit.gradebook.student import Student, file_name
from labkit.running.names import name_on_disk
from labkit.text import patiently, write_text

RESULTS = "results"
UNREADABLE = "its files could not be unpacked"  # a note on a record
_OWN_NAME = re.compile(r"id-([a-z0-9-]{1,40}|[\w-]*\.[0-9a-f]{8})\.json")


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


def record_file(folder: Path, student_id: str) -> Path:
    return folder / RESULTS / f"id-{file_name(student_id)}.json"


def store_record(folder: Path, record: Record) -> None:
    """Keep a record, in place of the student's last."""
    data = {**vars(record), "student": asdict(record.student), "result": record.result.to_data()}
    path = record_file(folder, record.student.id)
    write_text(path, json.dumps(data, indent=1))
    if not record.student.id.isascii():  # format 1 has the accents in the file's name
        for former in path.parent.glob(f"id-*{''.join(path.suffixes[-2:])}"):
            if not former.name.isascii():
                patiently(former.unlink)


def read_records(folder: Path, lab: str, others: list[Path] | None = None) -> dict[str, Record]:
    """Return the records in a grades folder, by student id.

    Files that the kit did not write, such as a sync tool's copies, are added to `others`.
    """
    records = {}
    for path in sorted(folder.glob(f"{RESULTS}/[!.]*")):
        record = read_record(path, lab) if _OWN_NAME.fullmatch(name_on_disk(path.name)) else None
        if record and _is_named_for(path, record.student.id):
            records[record.student.id] = record
        elif others is not None and path.suffix != ".partial":
            others.append(path)
    return records


def read_record(path: Path, lab: str) -> Record:
    """Return the record in a file. A damaged one is a grader error."""
    try:
        data = json.loads(path.read_bytes())
        student, result = Student.from_data(data["student"]), Result.from_data(data["result"])
        return Record(**data | {"student": student, "result": result})
    except (OSError, ValueError, KeyError, TypeError):
        result = Result(lab)
        result.blame_the_grader(
            f"results/{name_on_disk(path.name)} is damaged; restore it, or grade this student again"
        )
        return Record(_owner(path), result)


def _is_named_for(path: Path, student_id: str) -> bool:
    own = record_file(path.parents[1], student_id)
    is_format_1 = not path.name.isascii() and path.suffixes[-2:] == own.suffixes[-2:]
    return path.name == own.name or (is_format_1 and not own.exists())


def _owner(path: Path) -> Student:
    """Return whose a damaged record is, from the kept code or else from grades.csv."""
    folder = path.parents[1]
    if student := KeptCode(folder / "code" / path.stem).student:
        return student
    key = path.stem.removeprefix("id-")
    listed = (one for one in published_students(folder) if _is_named_for(path, one.id))
    return next(listed, Student(key, key))
