"""Trying the checks as they are about to be shipped, so that a broken one cannot be."""

import ast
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
from labkit.course.folder import course_files, own_check_files
from labkit.course.table import Table, all_checks, read_table
from labkit.errors import KitError, require
from labkit.lab import find_lab, instructor
from labkit.running.files import Files, write_files


def try_out(lab: str, files: Files, table: Table) -> list[str]:
    """Grade the model answer and the skeleton with these files, and return what is worth saying.

    Raises KitError if a check fails the model, or cannot be run to its end. The skeleton is
    recognized and never run, so a program that does nothing is graded too.
    """
    require("pytest")
    _require_imports(files, table)
    own_answer = table.course and course_files(table.course, "answer")
    model = table.course / "answer" if table.course and own_answer else instructor(lab).model
    starter = find_lab(lab).starter
    skeleton = (files if starter in files else instructor(lab).handout())[starter]
    idle = re.sub(rb"raise NotImplementedError.*", b"pass", skeleton)
    with tempfile.TemporaryDirectory(prefix="labkit-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        write_files(files, scratch / "lab")
        write_files({f"skeleton/{starter}": skeleton, f"idle/{starter}": idle}, scratch)
        write_files({"checks-alone.ini": b"[rules]\npartial_credit = off"}, scratch)
        programs = {
            "the model answer": model,
            "the skeleton": scratch / "skeleton",
            "a program that does nothing": scratch / "idle",
        }
        with ThreadPoolExecutor() as pool:
            right, blank, wrong = pool.map(partial(_graded, scratch), programs, programs.values())
    remarks = _judge_model(right, table)
    if blank.score(table):
        raise KitError(f"Nothing was built, because the skeleton scores {blank.score(table):g}.")
    for check in sorted(all_checks(lab, table.course).keys() - all_checks(lab, None).keys()):
        if wrong.points(table)[check]:
            remarks.append(f"Note: even a program that does nothing passes your check {check}.")
    score = f"{right.score(table):g}/{table.checks_total:g}"
    return [*remarks, f"The model answer scores {score}, and the skeleton 0."]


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
    usual = read_table(result.lab)
    is_stricter = (table.limits, table.strict_containers) != (usual.limits, usual.strict_containers)
    if set(failed) - table.extra and (table.course or not is_stricter):
        lines = ["Nothing was built, because the model answer fails:", *failed.values()]
        hint = "If the checks are right, put an answer that passes them in the course's answer/."
        raise KitError("\n  ".join(lines) + f"\n{hint}" * bool(table.course))
    return [f"Warning: the model answer fails {line}" for line in failed.values()]


def _require_imports(files: Files, table: Table) -> None:
    """Raise KitError if an own check imports what only the instructor's computer has."""
    beside = (name.removeprefix("checks/") for name in course_files(table.course, "checks"))
    shipped = {Path(name).parts[0].removesuffix(".py") for name in (*files, *beside)}
    for path in own_check_files(table.course):
        for node in ast.walk(ast.parse(path.read_bytes())):
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            modules += [node.module] if isinstance(node, ast.ImportFrom) and node.module else []
            for module in modules:
                if module.partition(".")[0] not in {*shipped, *sys.stdlib_module_names, "pytest"}:
                    line = getattr(node, "lineno", 1)
                    raise KitError(f"{path}, line {line}: students will not have {module}")
