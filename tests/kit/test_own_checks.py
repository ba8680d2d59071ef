"""A course's own checks: the manual's five, the fixtures, and checks that are broken."""

import re
import signal
import time
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

import samples_sudoku
import samples_three
from labkit.checks import guard
from labkit.checks.cases import make_case_set
from labkit.checks.grading import Grading
from labkit.checks.results import CheckFailed
from labkit.checks.source import Source
from labkit.checks.student import Student
from labkit.course.table import read_table
from labkit.errors import KitError
from labkit.gradebook.store.course_copy import prepare
from labkit.gradebook.worker import Checkers
from labkit.lab import find_lab
from labkit.running.submission import Submission
from support import ROOT, edited, write

LAB, SOLVER = "three-in-a-row", "threeInARowSolver.py"
RIGHT = re.sub(r"(?m)^def .*\n", '\\g<0>    """Words."""\n', samples_three.PLAIN)
RIGHT = RIGHT.replace("lineOk", "isViable")


@contextmanager
def grader(course):
    """Yield a function from a solver's text to its result."""
    table = replace(read_table(LAB, course=course), partial_credit=False)
    cases = ROOT / "tests/kit/released/three_in_a_row_cases.json"
    with closing(Checkers(LAB, table, cases, ["-k", "test_own.py"])) as checkers:
        yield lambda text: checkers.grade(Submission({SOLVER: text.encode()}, SOLVER))


def test_the_manuals_checks_pass_a_right_solver_and_each_catches_its_fault(tmp_path):
    blocks = dict(
        re.findall(r"(?s)```(\w+)\n(.*?)```", (ROOT / "docs/checks.md").read_text("utf-8"))
    )
    write(tmp_path, {"checks/test_own.py": blocks["python"], "course.ini": blocks["ini"]})
    faults = [
        ("if cellOk(board, r, c) and findSolution", "if findSolution"),
        (
            "line.count(BLUE) > len(line) // 2",
            "line.count(BLUE) > len(line) // 2 and len(line) > 4",
        ),
        ("def nextEmpty", "def unused():\n    global x\n\n\ndef firstEmpty"),
        ("cell = nextEmpty", "cell = firstEmpty"),
    ]
    with grader(tmp_path) as grade:
        assert [outcome.passed for outcome in grade(RIGHT).outcomes] == [True] * 5
        said = [outcome.failure.sentence for outcome in grade(edited(RIGHT, *faults)).outcomes]
    assert said[1:] == [
        "isViable('BWBB') returned True.",
        "Your program has no function named nextEmpty.",
        f"There is a global statement at {SOLVER}:25.",
        f"{SOLVER}:24: unused has no docstring.",
    ]


BROKEN = {
    "while True: pass": "does not finish",
    "import time; time.sleep(1000)": "does not finish",
    "while True: student.call('isViable', 'BW')": "does not finish",
    "input()": "asks for input",
    "pytest.skip()": "is skipped",
    "pytest.xfail()": "is skipped",
    "return False": "returns False",
    "raise SystemExit": "raised SystemExit",
    "student.must_solve(['BW', 'X-'])": "the row X- must have 2 cells",
}


@pytest.mark.slow
def test_a_broken_check_is_named_and_charged_to_nobody(tmp_path):
    branches = [f"    if '#{n}' in source.text:\n        {code}\n" for n, code in enumerate(BROKEN)]
    checks = "import pytest\ndef test_mine(student, source):\n" + "".join(branches)
    settings = "[points]\nmine = 1\n[limits]\ncheck_seconds = 0.5"
    with grader(write(tmp_path, {"checks/test_own.py": checks, "course.ini": settings})) as grade:
        assert grade(RIGHT).outcomes[0].passed
        for number, words in enumerate(BROKEN.values()):
            result = grade(f"{RIGHT}#{number}")
            assert result.status == "grader error"
            assert "check test_mine (test_own.py" in result.message and words in result.message


def test_a_hang_is_stopped_where_there_is_no_timer(monkeypatch):
    monkeypatch.delattr(signal, "setitimer", raising=False)
    with pytest.raises(guard.BrokenCheck), guard.guarded("no timer", 0.1):
        while True:
            time.sleep(0.01)


@pytest.mark.parametrize(
    ("checks", "message"),
    [
        ("from threeInARowSolver import findSolution", "(?s)line 1: .* student.must_solve"),
        ("import absent", r"cannot be imported: it \(a.py:1\) raised ModuleNotFoundError"),
        ("input()", "cannot be imported: .* asks for input"),
        ("import pytest\npytest.importorskip('absent')", "cannot be imported: .* is skipped"),
    ],
)
def test_a_file_that_cannot_be_imported_stops_grading_at_once(checks, message, tmp_path):
    files = {"checks/a.py": f"{checks}\ndef test_mine(): ...", "course.ini": "[points]\nmine = 1"}
    with pytest.raises(KitError, match=message):
        prepare(tmp_path / "grades", LAB, "1", None, write(tmp_path / "course", files))


@contextmanager
def student_with(text, lab=LAB):
    entry = find_lab(lab).starter
    submission = Submission(
        {entry: text.encode(), "helper.py": b"def twice(x): return 2 * x"}, entry
    )
    grading = Grading(lab, submission, read_table(lab), lambda: make_case_set(lab, "1"), None)
    with closing(grading.runner), closing(Student(grading)) as student:
        yield student


def test_a_call_gives_plain_data_or_fails_the_check():
    more = """
import helper
def odd(board): return [range(2), (n for n in "a"), {(1, 2): {3}}, board, object(), 1.5]
def fill(board): board.setCell(0, column=1, color=BLUE)
def crash(): return 1 / 0
def ask(): return input()
"""
    with student_with(RIGHT + more) as student:
        board = student.board("W- --")
        assert student.call("odd", board) == [
            [0, 1],
            ["a"],
            {(1, 2): {3}},
            ["W-", "--"],
            "<object>",
            1.5,
        ]
        assert (student.call("fill", board), board.rows) == (None, ["WB", "--"])
        assert student.call("twice", "ab") == "abab"
        for name, words in (
            ("crash", "crashed with ZeroDivisionError"),
            ("ask", "asked for input"),
        ):
            with pytest.raises(CheckFailed, match=rf"{name}\(\) {words}.*\n{SOLVER}:\d+"):
                student.call(name)
        with pytest.raises(TypeError, match="plain data"):
            student.call("twice", object())


def test_a_whole_program_takes_a_puzzle_and_a_call_too():
    def rows(name):
        return (ROOT / "boards/sudoku" / name).read_text("utf-8").splitlines()

    with student_with(f"import helper\n{samples_sudoku.PLAIN}", "sudoku") as student:
        student.must_solve(rows("valid.txt"))
        student.must_find_no_solution(rows("no-solution.txt"))
        with pytest.raises(CheckFailed):
            student.must_find_no_solution(rows("valid.txt"))
        assert student.call("twice", 2) == 4


def test_the_source_is_what_the_program_imports():
    files = {"a.py": b"import b, os.path\ndef f(): b.g()\ndef h(): f()", "b.py": b"def g(): f()"}
    source = Source(Submission(files | {"stray.py": b"import re"}, "a.py"))
    assert source.imports == {"b", "os"}
    assert [source.is_recursive(name) for name in "fgh"] == [True, True, False]
