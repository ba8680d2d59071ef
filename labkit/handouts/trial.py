"""Trying the checks as they are about to be shipped, so that a broken one cannot be."""

import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from labkit.checks.results import Result
from labkit.course.folder import course_files, imports_in, own_check_files
from labkit.course.ini import key_of
from labkit.course.table import Table, all_checks, read_table
from labkit.errors import KitError, require
from labkit.lab import find_lab, instructor
from labkit.paths import course_modules
from labkit.running.files import Files, write_files
from labkit.running.sources import as_utf8
from labkit.text import decode


def try_out(lab: str, files: Files, table: Table) -> list[str]:
    """Grade the model answer and the starter with these files, and return what is worth saying.

    Raises KitError if a check fails the model, or cannot be run to its end. The starter is
    recognized and never run, so a program that does nothing is graded too.
    """
    require("pytest")
    _require_imports(files, table)
    with tempfile.TemporaryDirectory(prefix="labkit-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        write_files(files, scratch / "lab")
        write_files({"checks-alone.ini": b"[rules]\npartial_credit = off"}, scratch)
        programs = _programs(lab, files, table, scratch)
        with ThreadPoolExecutor() as pool:
            right, blank, idle = pool.map(partial(_graded, scratch), programs, programs.values())
    remarks = _judge_model(right, table)
    if blank.score(table):
        raise KitError(f"Nothing was built, because the starter gets {blank.score(table):g}.")
    if idle.score(table) >= right.score(table) > 0 and course_modules():
        raise KitError("Nothing was built, because the starter in handout/ passes the checks.")
    for check in sorted(all_checks(lab, table.course).keys() - all_checks(lab, None).keys()):
        if idle.points(table)[check]:
            remarks.append(f"Note: even a program that does nothing passes your check {check}.")
    score = f"{right.score(table):g}/{table.checks_total:g}"
    return [*remarks, f"The model answer gets {score}, and the starter 0."]


def _programs(lab: str, files: Files, table: Table, scratch: Path) -> dict[str, Path]:
    """Return where each of the three programs is, by what it is called."""
    starter = find_lab(lab).starter
    handed_out = (files if starter in files else instructor(lab).handout())[starter]
    idle = re.sub(rb"raise NotImplementedError.*", b"pass", as_utf8(handed_out)) + b"\npass\n"
    write_files({f"starter/{starter}": handed_out, f"idle/{starter}": idle}, scratch)
    if table.course and course_files(table.course, "answer"):
        model = table.course / "answer"
    else:
        model = _in_the_courses_words(instructor(lab).model, table, scratch / "model")
    return {
        "the model answer": model,
        "the starter": scratch / "starter",
        "a program that does nothing": scratch / "idle",
    }


def _in_the_courses_words(model: Path, table: Table, folder: Path) -> Path:
    """Return the kit's answer, or a copy of it in this folder that prints the course's words."""
    words = {
        key.replace("_", " "): text for key, text in table.words.items() if key_of(text) != key
    }
    if not words:
        return model

    def escaped(usual: re.Match[str]) -> str:
        return "".join(f"\\U{ord(letter):08x}" for letter in words[usual[0]])

    def reworded(line: str) -> str:
        return re.sub("|".join(words), escaped, line) if "print(" in line else line

    for path in [model] if model.is_file() else model.rglob("*.py"):
        text = "\n".join(map(reworded, decode(path.read_bytes()).split("\n")))
        write_files({path.relative_to(model.parent).as_posix(): text.encode()}, folder)
    return folder / model.name


def _graded(scratch: Path, who: str, program: Path) -> Result:
    """Return a program's result, by the pytest command that students type."""
    outcomes = scratch / f"{who}.json"
    command = [sys.executable, "-m", "pytest", f"--submission={program}", f"--outcomes={outcomes}"]
    environment = {key: text for key, text in os.environ.items() if "PYTEST" not in key}
    environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONIOENCODING": "utf-8"}
    command += [f"--feedback={scratch / who}", f"--points={scratch / 'checks-alone.ini'}"]
    done = subprocess.run(command, cwd=scratch / "lab", env=environment, capture_output=True)
    if outcomes.exists():
        result = Result.from_data(json.loads(outcomes.read_bytes()))
        if result.status != "grader error":
            return result
        problem = result.message.partition(": ")[2]
    else:
        problem = (done.stdout + done.stderr).decode(errors="replace").strip()[-1500:]
    raise KitError(f"Nothing was built, because the checks break down on {who}:\n{problem}")


def _judge_model(result: Result, table: Table) -> list[str]:
    """Return a remark on each shortfall that may be meant. Raises KitError for any other."""
    if result.status != "graded":
        raise KitError(f"Nothing was built. The model answer cannot be run:\n{result.message}")
    reasons = {o.check: o.failure.sentence if o.failure else o.evidence for o in result.outcomes}
    earned = result.points(table)
    failed = {
        check: f"{check}: {reasons.get(check) or 'it was skipped, or never run.'}"
        for check, most in table.points.items()
        if earned[check] < most
    }
    # With no course folder there is no place for an answer of one's own that meets one's limits.
    usual = table if table.course else read_table(result.lab)
    is_stricter = (table.limits, table.strict_containers) != (usual.limits, usual.strict_containers)
    may_be_meant = is_stricter and not table.course
    if failed.keys() - table.extra and not may_be_meant:
        message = "\n  ".join(
            ["Nothing was built, because the model answer fails:", *failed.values()]
        )
        if table.course:
            message += (
                "\nIf the checks are right, put an answer that passes them in the course's answer/."
            )
        raise KitError(message)
    return [f"Warning: the model answer fails {line}" for line in failed.values()]


def _require_imports(files: Files, table: Table) -> None:
    """Raise KitError if an own check imports what only the instructor's computer has."""
    beside = (name.removeprefix("checks/") for name in course_files(table.course, "checks"))
    shipped = {Path(name).parts[0].removesuffix(".py") for name in (*files, *beside)}
    for path in own_check_files(table.course):
        for module, line in imports_in(path):
            if module not in {*shipped, *sys.stdlib_module_names, "pytest"}:
                raise KitError(f"{path}, line {line}: students will not have {module}")
