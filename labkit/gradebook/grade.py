"""Running the pytest checks on each student, on all cores."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed

from labkit.checks.results import Result
from labkit.gradebook.download import Attempt, Student
from labkit.gradebook.records import Folder, Record
from labkit.gradebook.worker import Checkers
from labkit.lab import code_fingerprint
from labkit.running.files import Files, Refused, read_entries
from labkit.running.submission import holds_a_program, submission_in
from labkit.text import fingerprint


def grade_class(
    folder: Folder, students: list[tuple[Student, list[Attempt]]], stored: dict[str, Record]
) -> Iterator[tuple[Record, bool]]:
    """Yield each student's record as it is ready, and whether the checks had to be run for it."""
    rules = repr((sorted(folder.table.limits.items()), folder.table.strict_containers))
    conditions = fingerprint(
        rules.encode(), code_fingerprint().encode(), folder.cases_file.read_bytes()
    )
    checkers = Checkers(folder.lab, folder.table, folder.cases_file)

    def grade(student: Student, attempts: list[Attempt]) -> tuple[Record, bool]:
        try:
            files = _latest_program(folder.lab, student, attempts)
            submission = submission_in(folder.lab, files)
        except Refused as error:
            record, ran = Record(student, Result.refused(folder.lab, error)), False
        else:
            parts = (part for name in sorted(files) for part in (ascii(name).encode(), files[name]))
            key = fingerprint(conditions.encode(), *parts)
            old = stored.get(student.id)
            ran = old is None or old.fingerprint != key
            record = Record(
                student, old.result if old and not ran else checkers.grade(submission), key
            )
        if record.result.status != "graded" and len(attempts) > 1:
            student.notes.append(f"the download holds {len(attempts)} attempts")
        if record.result.status != "grader error":  # which the next run is to try again
            folder.store(record)
        return record, ran

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    pool = ThreadPoolExecutor(cores)
    try:
        for future in as_completed([pool.submit(grade, *student) for student in students]):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)
        checkers.close()


def _latest_program(lab: str, student: Student, attempts: list[Attempt]) -> Files:
    """Return the files of the latest attempt that holds a program, or else of the latest."""
    for attempt in attempts:
        files = read_entries(attempt)
        if len(attempts) == 1 or holds_a_program(lab, files):
            if attempt is not attempts[0]:
                student.notes.append(
                    "the last upload holds no program, so an earlier one was graded"
                )
            return files
    return read_entries(attempts[0])
