"""The command `grade`."""

import argparse
import sys
import zipfile
from contextlib import ExitStack
from pathlib import Path

from labkit.checks.report import printable
from labkit.errors import KitError, require
from labkit.gradebook.download import Attempt, Student, sort_download
from labkit.gradebook.grade import grade_class
from labkit.gradebook.overrides import HEADER, Override, match_overrides, read_overrides
from labkit.gradebook.overview import write_overview
from labkit.gradebook.records import Folder, Record
from labkit.gradebook.sheet import Grade, write_feedback, write_sheet
from labkit.lab import Commands, labs
from labkit.running import sandbox
from labkit.running.files import ZIP_ERRORS, Entry, folder_entries, zip_entries
from labkit.text import counted, write_text


def register(commands: Commands) -> None:
    """Add this subpackage's command."""
    parser = commands.add_parser("grade", help="grade a class")
    parser.add_argument("lab", choices=labs())
    parser.add_argument("submissions", type=Path, help="the course site's zip, or a folder")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    parser.add_argument("--seed", help="for the cases (default: the folder's, or draw one)")
    parser.add_argument("--points", type=Path, metavar="FILE", help="your own table of points")
    parser.set_defaults(run=grade)


def grade(arguments: argparse.Namespace) -> int:
    """Grade what is new or changed, and write every report. Returns 1 if a score is missing."""
    require("pytest")
    with ExitStack() as stack:
        students, unmatched = sort_download(
            _entries(arguments.submissions, arguments.output, stack)
        )
        if not students:
            raise KitError(f"{arguments.submissions} holds no student's folder, zip or Python file")
        overrides_file = arguments.output / "overrides.csv"
        read_overrides(overrides_file)  # a slip in it should not wait for the end of a long run
        folder = Folder(arguments.output, arguments.lab, arguments.seed, arguments.points)
        records = _records(folder, students)
    if not overrides_file.exists():
        write_text(overrides_file, ",".join(HEADER) + "\n")
    overrides, unknown = match_overrides(read_overrides(overrides_file), list(records))
    grades = [
        Grade(record.student, record.result, folder.table, overrides.get(key, Override(None, "")))
        for key, record in records.items()
    ]
    grades.sort(key=lambda grade: (grade.student.name.casefold(), grade.student.id))
    problems = [f"The file {name}" for name in unmatched]
    problems += [f"The row for {key} in overrides.csv" for key in unknown]
    for one in grades:
        write_feedback(folder.path, one)
    write_overview(folder, grades, problems)
    write_sheet(folder.path / "grades.csv", grades, folder.table)

    for problem in problems[:10]:
        print(printable(f"{problem} matches no student."), file=sys.stderr)
    to_look_at = sum(one.status != "graded" for one in grades)
    print(f"{counted(len(grades), 'student')}, {to_look_at} with a status to look at.")
    print(f"Wrote {arguments.output / 'grades.csv'} and {arguments.output / 'index.html'}")
    if failed := sum(one.score is None for one in grades):
        print(
            f"The grader failed for {failed}, who have no score yet. Run it again.", file=sys.stderr
        )
    return 1 if failed else 0


def _entries(path: Path, output: Path, stack: ExitStack) -> list[Entry]:
    if path.resolve() == output.resolve():
        raise KitError("the grades need a folder of their own, apart from the submissions")
    if path.is_dir():
        return folder_entries(path.resolve(), skip=output.resolve())
    if not path.exists():
        raise KitError(f"{path}: there is no such file or folder")
    try:
        return zip_entries(stack.enter_context(zipfile.ZipFile(path)))
    except ZIP_ERRORS:
        raise KitError(f"{path} is neither a folder nor a zip that can be read") from None


def _records(folder: Folder, students: list[tuple[Student, list[Attempt]]]) -> dict[str, Record]:
    """Return a record for each student, and for each that only an earlier download held."""
    print(f"Seed: {folder.seed}", file=sys.stderr)
    if not sandbox.has_sandbox():
        print(sandbox.NO_SANDBOX, file=sys.stderr)
    stored = folder.records()
    for record in stored.values():
        record.student.notes.append("not in this download, so kept from an earlier one")
    records = dict(stored)
    runs = 0
    for done, (record, ran) in enumerate(grade_class(folder, students, stored), start=1):
        records[record.student.id] = record
        runs += ran
        last = done == len(students)
        if sys.stderr.isatty() or last or done % 20 == 0:
            end = "\r" if sys.stderr.isatty() and not last else "\n"
            print(f"Graded {done} of {len(students)} ({runs} run now)", end=end, file=sys.stderr)
    return records
