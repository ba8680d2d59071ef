"""Running the checks on each student whose result is missing or out of date, on all cores."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import replace

from labkit.checks.results import Result
from labkit.gradebook.intake.attempts import HandIn, attempt_to_grade
from labkit.gradebook.store.course_copy import conditions
from labkit.gradebook.store.folder import Folder
from labkit.gradebook.store.records import UNREADABLE, Record
from labkit.gradebook.student import Student, code_folder
from labkit.gradebook.worker import Checkers
from labkit.lab import code_fingerprint
from labkit.running.files import Files, Refused, Unreadable
from labkit.running.launch import cores
from labkit.running.locating import submissions
from labkit.running.sandbox import has_sandbox
from labkit.running.submission import Submission
from labkit.text import fingerprint

ABSENT = "not in this download, so kept from an earlier one"


def grade_students(
    folder: Folder,
    students: Mapping[str, list[HandIn]],
    stored: Mapping[str, Record],
    complete: Callable[[Record], None] = lambda record: None,
) -> Iterator[tuple[Record, bool]]:
    """Yield each student's record as it is stored, and whether the checks had to be run for it.

    Those who are only in `stored` are graded from the folder's copy of their code.
    `complete` may add to a record before it is stored.
    """
    with closing(Checkers(folder.lab, folder.table, folder.cases_file)) as checkers:
        grader, pool = _Grader(folder, checkers), ThreadPoolExecutor(cores())
        try:
            jobs = [
                pool.submit(grader.handed_in, students[key], stored.get(key))
                if key in students
                else pool.submit(grader.absent, stored[key], bool(students))
                for key in {**students, **stored}
            ]
            for job in as_completed(jobs):
                record, ran = job.result()
                complete(record)
                # Stored in this thread, which Ctrl-C stops before it hears of the workers' end.
                if record.fingerprint or record.student.id in students or ran:
                    folder.store(record)
                yield record, ran
        finally:
            pool.shutdown(cancel_futures=True)


class _Grader:
    def __init__(self, folder: Folder, checkers: Checkers) -> None:
        self._folder, self._checkers = folder, checkers
        self._conditions = f"{conditions(folder.path, folder.table)} {code_fingerprint()}"

    def handed_in(self, attempts: list[HandIn], old: Record | None) -> tuple[Record, bool]:
        """Return the record of a student in the download, and whether the checks were run."""
        refusal = None
        try:
            student, files = attempt_to_grade(self._folder.lab, attempts)
        except Refused as error:
            student, files, refusal = attempts[0].student, {}, error
        self._folder.kept(student).receive(student, files)
        record, ran = self._record(student, files, old, refusal)
        if record.result.status != "graded" and len(attempts) > 1:
            record.notes.append(f"the download holds {len(attempts)} attempts")
        return record, ran

    def absent(self, old: Record, is_missed: bool) -> tuple[Record, bool]:
        """Return the record of a student whom only an earlier download held."""
        kept = self._folder.kept(old.student)
        notes = [ABSENT] if is_missed or ABSENT in old.notes else []
        if kept.student and (files := kept.files()):
            record, ran = self._record(kept.student, files, old, None)
            return replace(record, notes=record.notes + notes), ran
        if old.result.seed and old.result.seed != f"seed {self._folder.seed}":
            notes.append(f"graded on {old.result.seed}, since the folder lacks the code")
        return replace(old, notes=notes), False

    def _record(
        self, student: Student, files: Files, old: Record | None, refusal: Refused | None
    ) -> tuple[Record, bool]:
        lab, kept = self._folder.lab, self._folder.kept(student)
        record = Record(student, Result(lab), "none", kept.submission_fingerprint())
        record.notes = [
            f"a new submission has undone your edits, which are in {place}"
            for place in kept.replaced()
        ]
        try:
            if kept.is_edited():
                record.notes.append(f"graded as edited in {code_folder(student)}")
                files = kept.files()
            elif refusal:
                raise refusal
            programs = submissions(lab, files)
        except Refused as error:
            if isinstance(error, Unreadable):
                record.notes.append(UNREADABLE)
            return replace(record, result=Result.refused(lab, error)), False
        # Which of several programs is best depends on the points too.
        points = repr(sorted(self._folder.table.points.items())) if len(programs) > 1 else ""
        record.fingerprint = fingerprint(
            f"{self._conditions} {record.submission} {points}".encode()
        )
        if old and self._still_holds(old, record):
            return replace(old, student=student, notes=record.notes), False
        record.entry, record.result = self._best(programs)
        record.unsandboxed = not has_sandbox()
        return record, True

    def _still_holds(self, old: Record, new: Record) -> bool:
        if old.result.status == "grader error" or (old.unsandboxed and has_sandbox()):
            return False
        if self._folder.settings.kept_conditions and old.submission == new.submission:
            # This kit would mark it by other rules than the class was given.
            return bool(old.result.sought) or not old.result.needs_rerun(self._folder.table)
        return old.fingerprint == new.fingerprint and not old.result.needs_rerun(self._folder.table)

    def _best(self, programs: dict[str, Submission]) -> tuple[str, Result]:
        """Return the program that scores most, the likelier of two equals, and its result."""
        table, results = self._folder.table, {}
        for name, program in programs.items():
            result = results[name] = self._checkers.grade(program)
            if result.status == "grader error":  # this one might have been the best
                return name, result
            if result.score(table) >= sum(table.points.values()):
                break
        best = max(results, key=lambda name: results[name].score(table))
        if others := ", ".join(name for name in programs if name != best):
            results[best].flags.append(
                f"{best} counts, as the best of what could be the program (also: {others})"
            )
        return best, results[best]
