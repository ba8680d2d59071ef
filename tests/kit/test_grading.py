"""Grading one submission with pytest, and what keeps student code apart from the grader."""

import io
import json
import os
import re
import shlex
import socket
import sys
import zipfile

import pytest

from labkit.course.table import read_table
from labkit.errors import KitError
from labkit.lab import find_lab
from labkit.running import sandbox
from labkit.running.files import Refused
from labkit.running.locating import load_submission
from labkit.running.process import Limits
from labkit.running.runs import Runner
from labkit.running.submission import Submission
from samples_three import MISTAKES, PLAIN, wrapped
from support import EXAMPLE, ROOT, labkit, run, sampled, write, zipped

CHECKS = "tests/labs/test_three_in_a_row.py"
SOLVER = "threeInARowSolver.py"
SKELETON = (ROOT / SOLVER).read_text("utf-8")


@pytest.fixture
def grade(tmp_path):
    """A function that runs pytest, and returns the finished process and the report."""

    def run_pytest(*arguments, **environment):
        report = tmp_path / "report.json"
        options = (f"--report={report}", f"--feedback={tmp_path / 'feedback'}")
        done = run("-m", "pytest", *arguments, *options, **environment)
        return done, json.loads(report.read_bytes()) if report.exists() else None

    return run_pytest


@pytest.mark.slow
def test_the_skeleton_skips_with_one_kind_message(grade):
    done, report = grade(CHECKS)
    assert (done.returncode, report["score"]) == (1, 0)
    assert done.stdout.count("Nothing to check yet") == 1
    assert "15 skipped" in done.stdout


@pytest.mark.parametrize(
    "spelling",
    sampled(["--submission={}", "--submission {}", "{}/" + SOLVER + " -c pyproject.toml"]),
)
def test_nothing_of_the_students_runs_inside_pytest(grade, tmp_path, spelling):
    guard = "import sys\nassert 'pytest' not in sys.modules\n"
    folder = write(
        tmp_path / "student", {"conftest.py": "raise SystemExit(9)", SOLVER: guard + PLAIN}
    )
    arguments = [part.format(folder) for part in spelling.split()]
    done, report = grade(*[CHECKS] * spelling.startswith("-"), *arguments, "--seed=1")
    assert (done.returncode, report["score"]) == (0, 100)
    assert "Score: 100/100" in done.stdout


@pytest.mark.slow
def test_a_failure_can_be_reproduced_by_its_command_and_its_seed(grade, tmp_path):
    solver = write(tmp_path, {"my \u0394.py": MISTAKES["leaves-guesses"][0]}) / "my \u0394.py"
    done, report = grade(CHECKS, f"--submission={solver}", PYTHONIOENCODING="cp1252")
    assert done.returncode == 1
    command = shlex.split(re.search("Watch it: python (.*)", done.stdout)[1])
    board = command[command.index("watch") + 1]
    assert run("threeInARowMain.py", board, "--solver", solver).returncode == 3
    page = tmp_path / "page.html"
    assert (
        "did not make a cell empty again"
        in labkit("watch", board, "--solver", solver, "-o", page).stdout
    )
    assert sum(test["score"] for test in report["tests"]) == report["score"]
    assert sum(test["max_score"] for test in report["tests"]) == 100
    seed = report["output"].split()[-1]
    assert grade(CHECKS, f"--submission={solver}", f"--seed={seed}")[1] == report


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def findSolution(board)\n", ":1: def findSolution(board)"),
        ("def find_solution(board): ...", "defines no function named findSolution"),
        (PLAIN + "input()", "asked for input"),
        ("import labkit\n" + PLAIN, "No module named 'labkit'"),
        ("import sudoku\n" + PLAIN, "No module named 'sudoku'"),
    ],
)
@pytest.mark.slow
def test_a_file_that_does_not_load_is_reported_once(grade, tmp_path, source, message):
    folder = write(tmp_path / "student", {SOLVER: source})
    table = write(tmp_path, {"t.ini": "[rules]\npartial_credit = off"}) / "t.ini"
    options = (f"--submission={folder}", f"--points={table}", "--seed=1")
    done, report = grade(CHECKS, *options, PYTHONPATH=str(ROOT))
    assert (done.returncode, report["score"]) == (1, 0)
    assert done.stdout.count(message) == 1


@pytest.mark.slow
def test_our_sudoku_gets_100_under_the_strict_rule(grade, tmp_path):
    table = write(tmp_path, {"strict.ini": "[rules]\ncontainers = strict"}) / "strict.ini"
    done, report = grade("tests/labs/test_sudoku.py", f"--points={table}")
    assert (done.returncode, report["score"]) == (0, 100)


def test_a_wrong_path_is_an_error_and_not_a_zero(grade):
    done, report = grade(CHECKS, "--submission=nowhere")
    assert (done.returncode, report) == (4, None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[points]\nsmall_board = 1", "small_board, which"),
        ("[points]\nprunes = lots", "prunes is 'lots'"),
        ("[points]\nprunes = -1", "0 or more"),
        ("[limits]\nseconds = nan", "above 0"),
        ("[rules]\nhidden = nothing", "not a check"),
        ("prunes = 1", "no section"),
    ],
)
def test_a_slip_in_the_table_is_named(tmp_path, text, message):
    with pytest.raises(KitError, match=message):
        read_table("three-in-a-row", write(tmp_path, {"t.ini": text}) / "t.ini")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_reads_however_it_was_saved(tmp_path, encoding):
    text = "# é\r\n[points]\r\nbooleans = 0\r\n  Prunes: 7.5  # less\r\n".encode(encoding)
    assert read_table("three-in-a-row", write(tmp_path, {"t.ini": text}) / "t.ini").total == 95.5


@pytest.mark.parametrize(
    ("files", "entry"),
    [
        ({f"lab 3/{SOLVER}": PLAIN, f"__MACOSX/lab 3/._{SOLVER}": "\0"}, SOLVER),
        ({"lab3 (1).py": PLAIN}, "lab3 (1).py"),
        ({f"{SOLVER}.txt": PLAIN}, f"{SOLVER}.txt"),
        ({SOLVER: PLAIN, f"copy/{SOLVER}": PLAIN, "pyvenv.cfg": "", f"lib/{SOLVER}": ""}, SOLVER),
        ({"inner.zip": zipped(io.BytesIO(), {f"a\\{SOLVER}": PLAIN}).getvalue()}, SOLVER),
    ],
)
def test_the_solver_is_found_in_a_zip(tmp_path, files, entry):
    submission = load_submission("three-in-a-row", zipped(tmp_path / "in.zip", files))
    assert (submission.entry, submission.files[entry].decode(), submission.flags) == (
        entry,
        PLAIN,
        [],
    )


def test_the_untouched_skeleton_is_passed_over_with_a_note(tmp_path):
    submission = load_submission(
        "three-in-a-row", write(tmp_path, {SOLVER: SKELETON, "final.py": PLAIN})
    )
    assert submission.entry == "final.py"
    assert "still as it was handed out" in submission.flags[0]


def test_a_lone_file_brings_only_the_modules_that_it_imports(tmp_path):
    write(tmp_path, {SOLVER: "import mine", "mine.py": "", "another_student.py": PLAIN})
    assert set(load_submission("three-in-a-row", tmp_path / SOLVER).files) == {SOLVER, "mine.py"}


@pytest.mark.parametrize("other", [f"again/{SOLVER}", "draft.py", "broken.zip"])
def test_doubt_about_which_file_is_meant_is_flagged(tmp_path, other):
    submission = load_submission(
        "three-in-a-row", write(tmp_path, {SOLVER: PLAIN, other: PLAIN + "#"})
    )
    assert submission.files[submission.entry].decode() == PLAIN
    assert other in submission.flags[0]


def nested(depth):
    return (
        {"z.zip": zipped(io.BytesIO(), nested(depth - 1)).getvalue()} if depth else {SOLVER: PLAIN}
    )


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o120777 << 16
    return info


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (lambda: {"../x.py": ""}, "outside its folder"),
        (lambda: {"/x.py": ""}, "outside its folder"),
        (lambda: {"C:\\x.py": ""}, "outside its folder"),
        (lambda: {link("x.py"): "y.py"}, "is a link"),
        (lambda: {"big": bytes(51 * 2**20)}, "over 50 MB"),
        (lambda: {f"{number}.txt": "" for number in range(2001)}, "over 2,000 files"),
        (lambda: nested(3), "nested"),
    ],
)
def test_an_unsafe_zip_is_refused(tmp_path, files, message):
    with pytest.raises(Refused, match=message):
        load_submission("three-in-a-row", zipped(tmp_path / "in.zip", {SOLVER: PLAIN, **files()}))


def run_once(source, limits=None):
    runner = Runner(
        find_lab("three-in-a-row"),
        Submission({SOLVER: source.encode()}, SOLVER),
        limits or Limits(),
    )
    return runner.traces([EXAMPLE], placements=1000)[0]


def test_the_sandbox_hides_the_kit_other_files_and_the_network(tmp_path):
    if not sandbox.has_sandbox():
        pytest.skip("bubblewrap is missing or does not work here")
    secret = write(tmp_path, {"other.py": ""}) / "other.py"
    with socket.create_server(("127.0.0.1", 0)) as server:
        source = f"""
import os, socket
def findSolution(board):
    connected = socket.socket().connect_ex({server.getsockname()}) == 0
    return [connected, os.path.exists({str(secret)!r}), os.path.exists({str(ROOT / "labkit")!r})]
"""
        assert run_once(source).answer == "[False, False, False]"


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_without_the_sandbox_a_leftover_process_is_still_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "has_sandbox", lambda: False)
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    leave_one = f"""\
    import subprocess
    subprocess.Popen(["sleep", "1000"], stdout=open({str(tmp_path / "pipe")!r}, "w"))
    return search(board)"""
    assert run_once(wrapped(leave_one)).answer == "True"
    os.set_blocking(reader, True)
    assert os.read(reader, 1) == b""  # the end comes only once the leftover is gone
    os.close(reader)


@pytest.mark.slow
def test_waiting_for_the_processor_does_not_count_as_time(monkeypatch):
    if sys.platform == "win32":
        pytest.skip("needs SIGSTOP")
    monkeypatch.setattr(sandbox, "has_sandbox", lambda: False)
    held_up = """\
    import os
    os.system(f"kill -STOP {os.getpid()}; sleep 1.5; kill -CONT {os.getpid()}")
    return search(board)"""
    assert run_once(wrapped(held_up), Limits(seconds=0.5)).answer == "True"


def test_checks_that_are_shared_among_processes_still_give_a_score(grade, tmp_path):
    pytest.importorskip("xdist")
    folder = write(tmp_path / "student", {SOLVER: PLAIN})
    done, report = grade(CHECKS, "-n", "2", f"--submission={folder}", "--seed=1")
    assert (done.returncode, report["score"]) == (0, 100)


def test_an_editor_gets_the_names_of_the_checks_despite_the_quiet_settings():
    settings = "addopts=-p labkit.checks.plugin --quiet"
    done = run("-m", "pytest", CHECKS, "-o", settings, "--collect-only", "-q")
    assert f"{CHECKS}::test_small_boards" in done.stdout
