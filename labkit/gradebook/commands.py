"""The command `grade`."""

import argparse
import sys
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from labkit.checks.report import printable, quoted
from labkit.course.folder import add_table_options
from labkit.errors import KitError, require
from labkit.gradebook.grading import grade_students
from labkit.gradebook.intake.download import Download, open_downloads
from labkit.gradebook.marks.book import Book
from labkit.gradebook.marks.changes import changes, earlier_id, refuse_another_class
from labkit.gradebook.marks.finder import Finder
from labkit.gradebook.publish import Reports, check_decisions, write_reports
from labkit.gradebook.review.queue import sections
from labkit.gradebook.store.course_copy import prepare
from labkit.gradebook.store.decisions import (
    CLASS,
    Decision,
    login,
    read_decisions,
    save_decision,
    settle,
)
from labkit.gradebook.store.folder import Folder
from labkit.gradebook.store.lock import locked
from labkit.gradebook.store.published import published_scores
from labkit.gradebook.store.records import Record, read_records
from labkit.gradebook.store.rosters import Rosters, keep_rosters, open_rosters
from labkit.gradebook.store.settings import settings_for
from labkit.gradebook.upload.plan import Plan
from labkit.gradebook.upload.statement import statement
from labkit.lab import Commands, labs
from labkit.running import sandbox
from labkit.text import counted, write_text

ACCOUNT = "download.txt"
_MOST_LISTED = 20  # files that match no student
_MOST_ASKED = 8  # questions that are printed

T = TypeVar("T")


def register(commands: Commands) -> None:
    """Add this subpackage's command."""
    parser = commands.add_parser("grade", help="grade a class")
    add = parser.add_argument
    add("lab", choices=labs())
    add("submissions", type=Path, nargs="+", help="the course site's zips, or folders")
    add("-o", "--output", type=Path, required=True, metavar="DIR")
    add("--seed", help="for the cases (default: the folder's, or draw one)")
    add_table_options(parser)
    add(
        "--roster",
        type=Path,
        action="append",
        metavar="EXPORT",
        help="the site's export, to fill in for upload; repeat it for each course",
    )
    add("--column", action="append", metavar="TITLE", help="its column for the marks")
    add("--add", action="store_true", help="add these students to the others in DIR")
    add("--zeros", action=argparse.BooleanOptionalAction, help="upload 0 for missing work")
    parser.set_defaults(run=grade)


def grade(arguments: argparse.Namespace) -> int:
    """Grade what is new or changed, and write every report. Returns 1 if a score is missing."""
    require("pytest")
    lab, output = arguments.lab, arguments.output
    with ExitStack() as stack:
        # Whatever can stop the run does so before anything is changed.
        if is_there := output.is_dir() and any(output.iterdir()):
            _refuse_the_submissions_folder(output, arguments.submissions)
            stack.enter_context(locked(output))
        settings = settings_for(output, lab, arguments.seed, [])
        check_decisions(output)
        stored = read_records(output, lab)
        paths, titles = _listed(arguments.roster), _listed(arguments.column)
        rosters = open_rosters(output, settings, paths, titles, arguments.add)
        download = _open_download(arguments, rosters, stored, stack)
        if not is_there:
            stack.enter_context(locked(output))
        scores, uploaded = published_scores(output, list(stored)), _uploaded(output)
        advice = prepare(output, lab, arguments.seed, arguments.points, arguments.course)

        folder = Folder.open(output)
        _tell([f"Seed: {folder.seed}", download.summary(), sandbox.warning()])
        keep_rosters(output, folder.settings, rosters)
        _decide_on_zeros(output, getattr(arguments, "zeros", None))
        _grade_all(folder, download, stored)
        reports = write_reports(folder)

    unsandboxed = sandbox.warning() and "The code ran without a sandbox: see above."
    _tell([*advice, *folder.problems, *reports.warnings, unsandboxed])
    for line in changes(scores, reports.grades) + _closing_lines(reports, output, scores, uploaded):
        print(printable(line))
    return int(any(one.score is None for one in reports.grades))


def _listed(option: list[T] | T | None) -> list[T]:
    """Return the values of an option that may be repeated."""
    if isinstance(option, list):
        return option
    return [option] if option else []


def _refuse_the_submissions_folder(output: Path, submissions: list[Path]) -> None:
    if output.resolve() in (path.resolve() for path in submissions):
        raise KitError("the grades need a folder of their own, apart from the submissions")


def _open_download(
    arguments: argparse.Namespace, rosters: Rosters, stored: dict[str, Record], stack: ExitStack
) -> Download:
    """Sort the submissions, with the help of the names that are known. Raises KitError."""
    finder = Finder(list(rosters.columns), [], [])
    graded = {record.student.name for record in stored.values() if not record.student.site}

    def is_known(name: str) -> bool:
        return name in graded or finder.knows(name)

    download = open_downloads(arguments.submissions, arguments.output, stack, is_known)
    for key, attempts in list(download.students.items()):
        if (earlier := earlier_id(attempts[0].student, stored)) not in download.students:
            for attempt in attempts:
                attempt.student = replace(attempt.student, id=earlier)
            download.students[earlier] = download.students.pop(key)
            download.owned[earlier] = download.owned.pop(key)
    if not arguments.add:
        students = [attempts[0].student for attempts in download.students.values()]
        refuse_another_class(arguments.output, students, stored)
    return download


def _uploaded(output: Path) -> dict[str, float]:
    """Return the marks that upload/ holds before this run, as far as the folder can be read.

    Reading it also records what its decisions and its worksheet were for, before those change.
    """
    with suppress(KitError):
        return Plan(Book(Folder.open(output))).marks
    return {}


def _decide_on_zeros(output: Path, zeros: bool | None) -> None:
    decided = settle(read_decisions(output).get(CLASS, []), "")
    if zeros is not None and zeros != decided.answers.get("zeros", False):
        replaces = [decision.id for decision in decided.standing.get("zeros", [])]
        save_decision(output, Decision(CLASS, "", {"zeros": zeros}, replaces, login()))


def _grade_all(folder: Folder, download: Download, stored: dict[str, Record]) -> None:
    """Bring every record up to date, with the progress on standard error."""
    settings = folder.settings
    listed, others = download.unmatched[:_MOST_LISTED], download.unmatched[_MOST_LISTED:]
    settings.problems = [f"The file {path} matches no student." for path in listed]
    if others:
        settings.problems.append(f"Nor do {counted(len(others), 'other')}, which {ACCOUNT} lists.")
    settings.unfinished = True
    settings.save(folder.path)
    write_text(folder.path / ACCOUNT, printable(download.account()))

    runs, unsandboxed, everyone = 0, False, len({*download.students, *stored})
    records = grade_students(folder, download.students, stored)
    for done, (record, ran) in enumerate(records, start=1):
        runs, unsandboxed = runs + ran, unsandboxed or record.unsandboxed
        if sys.stderr.isatty() or done == everyone or done % 20 == 0:
            end = "\r" if sys.stderr.isatty() and done < everyone else "\n"
            print(f"Graded {done} of {everyone} ({runs} run now)", end=end, file=sys.stderr)
    settings.unfinished, settings.unsandboxed = False, unsandboxed
    settings.save(folder.path)


def _closing_lines(
    reports: Reports, output: Path, scores: dict[str, float | None], uploaded: dict[str, float]
) -> list[str]:
    """Return what is to be done next, and last of all the statement of the upload."""
    grades, plan = reports.grades, reports.plan
    assert plan
    to_look_at = sum(len(section.grades) for section in sections(grades) if section.is_urgent)
    lines = [
        *_rescaled(plan, scores, uploaded),
        f"{counted(len(grades), 'student')}, {to_look_at} with a status to look at.",
        f"Wrote {output / 'grades.csv'} and {output / 'index.html'}",
        *_questions(plan),
        f"Next: python -m labkit review {quoted(str(output))}",
    ]
    if reports.uploads and (plan.marks or plan.anonymous):
        files = " and, after it, ".join(str(output / name) for name in reports.uploads)
        lines.append(f"Then upload {files}")
    return [*lines, "", *statement(plan)]


def _rescaled(plan: Plan, scores: dict[str, float | None], uploaded: dict[str, float]) -> list[str]:
    """Return the lines on marks for the site that changed although the score did not."""
    lines = [
        f"  {one.row}: {uploaded[str(one.row)]:g} -> {one.mark:g}"
        for target in plan.targets.values()
        for one in target.returns
        if one.student
        and uploaded.get(str(one.row), one.mark) != one.mark
        and scores.get(one.student.id) == plan.book.grades[one.student.id].score
    ]
    return [f"With the scale, {counted(len(lines), 'mark')} changed:", *lines] if lines else []


def _questions(plan: Plan) -> list[str]:
    if not plan.questions:
        return []
    lines = [f"The review page has {counted(len(plan.questions), 'question')} for you:"]
    for question in plan.questions[:_MOST_ASKED]:
        grade = plan.book.grades.get(question.student)
        about = f"{grade.name} ({grade.student.id}). {question.topic} " if grade else ""
        likely = f" Likely: {question.likely.words}." if question.likely else ""
        lines.append(f"  {about}{question.text}{likely}")
    if more := len(plan.questions[_MOST_ASKED:]):
        lines.append(f"  and {more} more")
    return lines


def _tell(sentences: Iterable[str]) -> None:
    for sentence in filter(None, sentences):
        print(printable(sentence), file=sys.stderr)
