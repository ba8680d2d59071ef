"""The command `grade`."""

import argparse
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from labkit.checks.report import printable, quoted
from labkit.course.folder import add_table_options
from labkit.errors import require
from labkit.gradebook.download import Download, open_downloads
from labkit.gradebook.grade import grade_students
from labkit.gradebook.lock import locked
from labkit.gradebook.records import Folder, Record, read_records
from labkit.gradebook.reports import check_decisions, write_reports
from labkit.gradebook.rerun import changes, published_scores, refuse_another_class
from labkit.gradebook.review.queue import sections
from labkit.gradebook.scheme import prepare
from labkit.gradebook.settings import settings_for
from labkit.gradebook.upload import UPLOAD, keep_roster, open_roster
from labkit.gradebook.upload.join import join
from labkit.gradebook.upload.roster import Roster, Row
from labkit.lab import Commands, labs
from labkit.running import sandbox
from labkit.text import counted, write_text

ACCOUNT = "download.txt"


def register(commands: Commands) -> None:
    """Add this subpackage's command."""
    parser = commands.add_parser("grade", help="grade a class")
    add = parser.add_argument
    add("lab", choices=labs())
    add("submissions", type=Path, nargs="+", help="the course site's zips, or folders")
    add("-o", "--output", type=Path, required=True, metavar="DIR")
    add("--seed", help="for the cases (default: the folder's, or draw one)")
    add_table_options(parser)
    add("--roster", type=Path, metavar="EXPORT", help="the site's export, to fill in for upload")
    add("--column", default="", metavar="TITLE", help="its column for the marks, if it has several")
    add("--add", action="store_true", help="add these students to the others in DIR")
    parser.set_defaults(run=grade)


def grade(arguments: argparse.Namespace) -> int:
    """Grade what is new or changed, and write every report. Returns 1 if a score is missing."""
    require("pytest")
    lab, output = arguments.lab, arguments.output
    with ExitStack() as stack:
        download = open_downloads(arguments.submissions, output, stack)
        stack.enter_context(locked(output))
        # Whatever can stop the run does so before anything is changed.
        settings = settings_for(output, lab, arguments.seed, [])
        check_decisions(output)
        stored = read_records(output, lab)
        students = {key: own[0].student for key, own in download.students.items()}
        if not arguments.add:
            refuse_another_class(output, list(students.values()), stored)
        roster = open_roster(output, settings, arguments.roster, arguments.column)
        everyone = {key: record.student for key, record in stored.items()} | students
        rows = join(roster, list(everyone.values())).rows if roster else {}
        before = published_scores(output, list(stored))
        advice = prepare(output, lab, arguments.seed, arguments.points, arguments.course)

        folder = Folder.open(output)
        _tell([f"Seed: {folder.seed}", download.summary(), sandbox.warning()])
        if roster:
            keep_roster(output, folder.settings, roster)
        _grade_all(folder, download, stored, partial(_add_facts, roster, rows))
        reports = write_reports(folder)

    grades = reports.grades
    _tell(
        [
            *advice,
            *folder.problems,
            *reports.warnings,
            sandbox.warning() and "The code ran without a sandbox: see above.",
        ]
    )
    for line in changes(before, grades):
        print(printable(line))
    to_look_at = sum(len(section.grades) for section in sections(grades) if section.is_urgent)
    print(f"{counted(len(grades), 'student')}, {to_look_at} with a status to look at.")
    print(f"Wrote {output / 'grades.csv'} and {output / 'index.html'}")
    print(f"Next: python -m labkit review {quoted(str(output))}")
    if uploads := sorted((output / UPLOAD).glob("*.*"), reverse=True) if roster else []:
        print(f"Then upload {' and, after it, '.join(map(str, uploads))}")
    return int(any(one.score is None for one in grades))


def _add_facts(roster: Roster | None, rows: dict[str, list[Row]], record: Record) -> None:
    """Give a record what only the roster tells."""
    if roster and (own := rows[record.student.id]):
        record.student = roster.with_facts(record.student, own[0])
        record.notes += ["a draft, never submitted"] * roster.is_draft(own[0])


def _grade_all(
    folder: Folder,
    download: Download,
    stored: dict[str, Record],
    complete: Callable[[Record], None],
) -> None:
    """Bring every record up to date, with the progress on standard error."""
    settings = folder.settings
    settings.problems = [f"The file {path} matches no student." for path in download.unmatched[:20]]
    if more := len(download.unmatched[20:]):
        settings.problems.append(f"Nor do {counted(more, 'other')}, which {ACCOUNT} lists.")
    settings.unfinished = True
    settings.save(folder.path)
    write_text(folder.path / ACCOUNT, printable(download.account()))

    runs, unsandboxed, everyone = 0, False, len({*download.students, *stored})
    records = grade_students(folder, download.students, stored, complete)
    for done, (record, ran) in enumerate(records, start=1):
        runs, unsandboxed = runs + ran, unsandboxed or record.unsandboxed
        if sys.stderr.isatty() or done == everyone or done % 20 == 0:
            end = "\r" if sys.stderr.isatty() and done < everyone else "\n"
            print(f"Graded {done} of {everyone} ({runs} run now)", end=end, file=sys.stderr)
    settings.unfinished, settings.unsandboxed = False, unsandboxed
    settings.save(folder.path)


def _tell(sentences: Iterable[str]) -> None:
    for sentence in filter(None, sentences):
        print(printable(sentence), file=sys.stderr)
