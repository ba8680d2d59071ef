"""Grades folders with made-up results, so that marking can be tested without running the checks."""

import threading
from contextlib import contextmanager

from labkit.checks.results import Change, Failure, Mend, Outcome, Result
from labkit.course.table import read_table
from labkit.diagnosis.finding import Finding
from labkit.gradebook.publish import write_reports
from labkit.gradebook.review.revising import standing_ids
from labkit.gradebook.review.server import Server
from labkit.gradebook.review.session import Session, key_of
from labkit.gradebook.store.folder import Folder
from labkit.gradebook.store.records import Record
from labkit.gradebook.store.rosters import keep_rosters, open_rosters
from labkit.gradebook.store.settings import Settings
from labkit.gradebook.student import Student, feedback_folder
from support import ROOT, write

LAB, SOLVER = "three-in-a-row", "threeInARowSolver.py"
MARKUP = "<img src=x onerror=alert(1)>"
GAVE_UP = "Your search gave up on a board that has a solution."
CHECKS = list(read_table(LAB).points)
LARGE = ["small_boards", "large_boards"]  # 24 points
RIGHT, TOO_STRICT = (
    (ROOT / "tests/kit/solvers" / n / SOLVER).read_text("utf-8") for n in ("s01", "s15")
)


def result(failed=(), finding="", rows=(), mended=False):
    """Return a result. With `rows`, the reports replay its finding, which takes a moment."""
    outcomes = [
        Outcome(check, check, check not in failed, Failure("No.") if check in failed else None)
        for check in CHECKS
    ]
    made = Result(LAB, "seed 1", outcomes=outcomes)
    if finding:
        evidence = [f"viableLine returned False at {SOLVER}:13, called from {SOLVER}:40."]
        made.findings = [
            Finding(finding, evidence, list(rows), places=[(SOLVER, 12)], checks=[*failed])
        ]
    if mended:
        made.mend = Mend(
            [Change("slip", "adds a colon", SOLVER, 12)], "- if x\n+ if x:", {}, result()
        )
    return made


def new_folder(path, course="", lab=LAB):
    Settings(lab, "1").save(path)
    write(path, {"course/course.ini": f"[course]\nlab = {lab}\n{course}\n"})
    return path


def hand_in(path, student, outcome=None, code=RIGHT, file=SOLVER):
    """Store a submission and its result. `student` is a Student, or just an id."""
    student = Student(f"Student {student}", student) if isinstance(student, str) else student
    folder = Folder.open(path)
    kept = folder.kept(student)
    kept.receive(student, {file: code.encode()})
    folder.store(Record(student, outcome or result(), "x", kept.submission_fingerprint(), file))


def report(path):
    """Write the reports, and return the grades by id and the warnings as one text."""
    reports = write_reports(Folder.open(path))
    return {grade.student.id: grade for grade in reports.grades}, "\n".join(reports.warnings)


def give_roster(path, *exports, column="Lab 1", name="export.csv"):
    """Keep exports in a folder, as labkit grade does."""
    files = [write(path.parent / str(n), {name: text}) / name for n, text in enumerate(exports)]
    settings = Folder.open(path).settings
    keep_rosters(
        path, settings, open_rosters(path, settings, files, [column] * bool(column), False)
    )
    settings.save(path)


def decide(path, student, by="ta1", **answers):
    """Decide as one would on the page, having seen all that is there. Returns the new grade."""
    session = Session(path, by)
    grade = session.book.grades.get(student)
    decided = grade.decided if grade else session.book.decided
    answers = {question.replace("__", " "): answer for question, answer in answers.items()}
    session.decide(
        key_of(student), answers, grade.submission if grade else "", standing_ids(decided)
    )
    return report(path)[0].get(student)


def feedback_of(path, student_id):
    student = Folder.open(path).record(student_id).student
    return (path / feedback_folder(student) / "feedback.txt").read_text("utf-8-sig")


@contextmanager
def serving(path, **options):
    """Yield a running review server. When it has ended, the reports are up to date."""
    session = Session(path, "ta1", **options)
    with Server(session) as server, session:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
