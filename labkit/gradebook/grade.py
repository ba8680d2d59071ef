"""Running the pytest checks on each student, on all cores."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from labkit.checks.results import Result
from labkit.checks.table import checks_file
from labkit.gradebook.download import Attempt, Student
from labkit.gradebook.records import Folder, Record
from labkit.paths import PACKAGE, ROOT, kit_file
from labkit.running.files import Files, Refused, read_entries, write_files
from labkit.running.submission import BOARD, holds_a_program
from labkit.text import fingerprint


def grade_class(
    folder: Folder, students: list[tuple[Student, list[Attempt]]], stored: dict[str, Record]
) -> Iterator[tuple[Record, bool]]:
    """Yield each student's record as it is ready, and whether the checks had to be run for it."""
    code = [checks_file(folder.lab), kit_file(BOARD), folder.cases_file]
    code += sorted(path for part in ("checks", "running") for path in PACKAGE.glob(f"{part}/*.py"))
    rules = repr((sorted(folder.table.limits.items()), folder.table.strict_containers))
    conditions = fingerprint(rules.encode(), *(path.read_bytes() for path in code))

    def grade(student: Student, attempts: list[Attempt]) -> tuple[Record, bool]:
        try:
            files = _latest_program(folder.lab, student, attempts)
        except Refused as error:
            record, ran = Record(student, Result.refused(folder.lab, error)), False
        else:
            parts = (part for name in sorted(files) for part in (ascii(name).encode(), files[name]))
            key = fingerprint(conditions.encode(), *parts)
            old = stored.get(student.id)
            ran = old is None or old.fingerprint != key
            record = Record(student, old.result if old and not ran else _run(folder, files), key)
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


def _run(folder: Folder, files: Files) -> Result:
    """Return the result of the lab's checks, run by pytest with no settings but ours."""
    with tempfile.TemporaryDirectory(prefix="labkit-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        write_files(files, scratch / "submission")
        (scratch / "pytest.ini").write_bytes(b"[pytest]\n")
        command = [sys.executable, "-m", "pytest", str(checks_file(folder.lab)), "-c", "pytest.ini"]
        command += ["-p", "labkit.checks.plugin", "-p", "no:cacheprovider", "--noconftest"]
        command += [f"--rootdir={checks_file(folder.lab).parent}", "--submission=submission"]
        command += [f"--cases={folder.cases_file}", "--outcomes=result.json"]
        command += [f"--points={folder.points}"] if folder.points else []
        environment = {key: text for key, text in os.environ.items() if "PYTEST" not in key}
        environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        if not PACKAGE.joinpath("data").exists():  # a clone, which may not be installed
            paths = [str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
            environment["PYTHONPATH"] = os.pathsep.join(paths)
        done = subprocess.run(
            command, cwd=scratch, env=environment, stdin=subprocess.DEVNULL, capture_output=True
        )
        try:
            return Result.from_data(json.loads((scratch / "result.json").read_bytes()))
        except (OSError, ValueError):
            said = done.stderr.decode(errors="replace").strip()[-300:]
            result = Result(folder.lab)
            result.blame_the_grader(said or f"pytest ended with code {done.returncode}")
            return result
