"""Grading submission after submission with one start of pytest for each core.

`Checkers` is the parent's side. The hook below is the worker's, which loads this as a plugin.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from labkit.checks.results import Result
from labkit.course.table import Table, checks_file
from labkit.paths import PACKAGE, ROOT
from labkit.running.process import CouldNotRun
from labkit.running.submission import Submission

if TYPE_CHECKING:
    import pytest

UNNEEDED_PLUGINS = ("cacheprovider", "logging", "warnings", "faulthandler", "unraisableexception")


class Checkers:
    """Runs a lab's checks. Each thread that calls `grade` gets a worker process of its own."""

    def __init__(self, lab: str, table: Table, cases: Path, options: Sequence[str] = ()) -> None:
        """`options` are more arguments for pytest, with any paths in them absolute."""
        self._lab, self._table = lab, table
        self._options = [f"--cases={cases.resolve()}", *options]
        self._options += [f"--course={table.course}"] if table.course else []
        self._mine = threading.local()
        self._started = ExitStack()

    def grade(self, submission: Submission) -> Result:
        """Return the result. If the worker fails, that says so, and the next call starts anew."""
        worker, errors = getattr(self._mine, "worker", None) or self._start()
        assert worker.stdin and worker.stdout
        try:
            pickle.dump((self._lab, self._table, submission), worker.stdin)
            worker.stdin.flush()
            result: Result = pickle.load(worker.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self._mine.worker = None
            code = worker.wait()
            said = errors.read_text(encoding="utf-8", errors="replace").strip()[-300:]
            result = Result(self._lab)
            result.blame_the_grader(said or f"pytest ended with code {code}")
        return result

    def close(self) -> None:
        """End the workers."""
        with suppress(OSError):
            self._started.close()

    def _start(self) -> "tuple[subprocess.Popen[bytes], Path]":
        """Start pytest with no settings but ours."""
        folder = tempfile.TemporaryDirectory(prefix="labkit-", ignore_cleanup_errors=True)
        scratch, checks = Path(self._started.enter_context(folder)), checks_file(self._lab)
        (scratch / "pytest.ini").write_bytes(b"[pytest]\n")
        command = [sys.executable, "-m", __name__, str(checks), "-c", "pytest.ini", "-qq", "-s"]
        command += ["-p", "labkit.checks.plugin", "-p", __name__, "--noconftest"]
        for unneeded in UNNEEDED_PLUGINS:
            command += ["-p", f"no:{unneeded}"]
        command += [f"--rootdir={checks.parent}", f"--confcutdir={checks.parent}", *self._options]
        environment = {key: text for key, text in os.environ.items() if "PYTEST" not in key}
        environment |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        if not PACKAGE.joinpath("data").exists():  # a clone, which may not be installed
            paths = [str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])]
            environment["PYTHONPATH"] = os.pathsep.join(paths)
        pipe = subprocess.PIPE
        with open(scratch / "errors.txt", "wb") as errors:
            worker = subprocess.Popen(
                command, cwd=scratch, env=environment, stdin=pipe, stdout=pipe, stderr=errors
            )
        self._started.enter_context(worker)
        self._mine.worker = worker, scratch / "errors.txt"
        return worker, scratch / "errors.txt"


def pytest_runtestloop(session: "pytest.Session") -> bool | None:
    """Grade each submission that arrives on standard input."""
    from labkit.checks.grading import Grading
    from labkit.checks.plugin import case_set
    from labkit.checks.session import conclude, lab_of, run_checks

    if session.testsfailed:  # the checks could not be collected, as pytest will say
        return None
    cases = None  # made once, since every submission comes with the same lab and table
    items = [item for item in session.items if lab_of(item)]
    with open(int(os.environ["LABKIT_RESULTS"]), "wb") as results, suppress(EOFError):
        while True:
            lab, table, submission = pickle.load(sys.stdin.buffer)
            cases = cases or cache(partial(case_set, session.config, lab, table))
            try:
                grading = Grading(lab, submission, table, cases, None)
            except CouldNotRun as error:
                result = Result(lab)
                result.blame_the_grader(str(error))
            else:
                run_checks(items, grading)
                conclude(items, grading)
                result = grading.result
            pickle.dump(result, results)
            results.flush()
    return True


if __name__ == "__main__":
    import pytest

    os.environ["LABKIT_RESULTS"] = str(os.dup(1))  # whatever is printed must not get among them
    os.dup2(2, 1)
    code = pytest.main()
    sys.stdout.flush()
    os._exit(code)  # which spares the parent a wait while every trace is freed
