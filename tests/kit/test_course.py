"""A course folder reaches the handout, the autograder and the grader alike."""

import json
import re
import shutil

import pytest

import samples_sudoku
import samples_three
from labkit.checks.cases import make_case_set
from labkit.course.own_cases import own_cases, with_own_cases
from labkit.course.table import read_table
from labkit.errors import KitError
from labkit.handouts.contents import autograder_files, handout_files
from labkit.handouts.lab_page import filled, lab_page, text_file
from labkit.handouts.leaks import find_leaks
from labkit.handouts.start import course_start
from labkit.handouts.trial import try_out
from labkit.lab import labs
from support import BOARDS, EXAMPLE, ROOT, labkit, run, sheet, write

LAB = "three-in-a-row"
SETTINGS = """
[course]
lab = three-in-a-row
title = Lab #3 <b>
due = 2030-03-25
[points]
sizes = 6
no_global = 4
stretch_goal = 5
[manual]
Style = 10
[limits]
most_globals = 1
[rules]
partial_credit = off
extra_credit = stretch_goal
[late]
flat = 5
"""
CHECKS = '''
import pytest
from labkit.checks.cases import Case

@pytest.mark.parametrize("size", [2, 4])
def test_sizes(solver, size):
    """Solves small blank boards."""
    solver.must_answer([Case(["-" * size] * size, True)])

def test_no_global(grading, limits):
    text = grading.submission.files[grading.submission.entry]
    assert text.count(b"global ") < limits["most_globals"], "It uses a global statement."

def test_booleans():
    """Replaces one of the lab's checks."""
'''
OWN, HIDDEN = ["BW--", "----", "----", "---B"], ["--WB", "----", "B---", "----"]


def refusing(rows):
    """Return a solver that is right but for one board."""
    return f"""{samples_three.PLAIN}
def findSolution(board, search=findSolution, inside=[]):
    if not inside and [board.getRow(r) for r in range(board.size)] == {rows}:
        return False
    inside.append(1)
    found = search(board)
    inside.pop()
    return found
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    boards = {"boards/mine.txt": OWN, "boards/hidden/exam.in": HIDDEN}
    files = {name: "\r\n".join(["4", *rows]) for name, rows in boards.items()}
    files |= {"course.ini": SETTINGS, "checks/test_own.py": CHECKS}
    return write(tmp_path_factory.mktemp("course"), course_start(LAB) | files)


@pytest.fixture(scope="module")
def handout(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    done = labkit("handout", LAB, "--course", course, "-o", folder)
    assert "a program that does nothing passes your check no_global" in done.stdout, done.stderr
    assert "The model answer gets 115/110, and the starter 0." in done.stdout
    return folder


@pytest.mark.parametrize("lab", labs())
def test_a_new_course_is_the_lab_as_it_stands(lab, tmp_path):
    table = read_table(lab, course=write(tmp_path, course_start(lab)))
    assert vars(table) == vars(read_table(lab)) | {"course": tmp_path.resolve()}
    assert lab_page(lab, table, []) == lab_page(lab, read_table(lab), [])


def test_starting_a_course_overwrites_nothing(course):
    assert labkit("course", LAB, "-o", course).returncode == 2
    assert (course / "course.ini").read_text("utf-8") == SETTINGS


@pytest.mark.slow
def test_the_grader_uses_own_boards_and_checks(course, tmp_path):
    programs = {
        "right": samples_three.PLAIN,
        "own": refusing(OWN),
        "hidden": refusing(HIDDEN),
        "one-case": refusing(["--", "--"]),
        "plain-assert": samples_three.PLAIN + "\ndef unused():\n    global x\n",
    }
    write(tmp_path, {f"class/{name}.py": text for name, text in programs.items()})
    options = ("--course", course, "--seed", 5, "-o", "grades")
    done = labkit("grade", LAB, "class", *options, cwd=tmp_path, PYTHONPATH=str(ROOT))
    assert done.returncode == 0, done.stderr
    assert {name: float(row["score"]) for name, row in sheet(tmp_path / "grades").items()} == {
        "right": 110,
        "own": 110 - 12,
        "hidden": 110 - 12,
        "one-case": 110 - 6,
        "plain-assert": 110 - 4,
    }
    feedback = next(tmp_path.glob("grades/feedback/plain*/feedback.txt")).read_text("utf-8")
    assert "It uses a global statement." in feedback


@pytest.mark.slow
def test_the_handout_has_the_courses_boards_checks_and_words(handout, tmp_path):
    assert (handout / "boards/mine.in").read_text("utf-8").split() == ["4", *OWN]
    cases = (handout / "tests/labs/three_in_a_row_cases.json").read_text("utf-8")
    assert json.dumps(HIDDEN) not in cases and not list(handout.rglob("exam.*"))
    page = " ".join(re.sub("<.*?>", " ", (handout / "lab.html").read_text("utf-8")).split())
    for words in (
        "Lab #3 &lt;b&gt; Due Monday, March 25, 2030, at 23:59. Late work loses 5% of the total.",
        "Solves small blank boards 6 No global 4 Style (marked by hand) 10 Total 120",
        "Extra credit: Stretch goal: solves the blank 14x14 +5",
    ):
        assert words in page
    folder = shutil.copytree(handout, tmp_path / "lab")
    write(folder, {"threeInARowSolver.py": refusing(OWN)})
    said = run("-m", "pytest", "threeInARowSolver.py", cwd=folder).stdout
    assert "Score: 98/110" in said and "Failed: Solves 4x4 and 6x6 boards" in said
    assert "1 failed" in said  # missing the extra credit is no failure


@pytest.mark.slow
def test_the_autograder_has_the_hidden_boards_too(course, tmp_path):
    write(tmp_path, autograder_files(LAB, "5", None, course) | {"a.py": refusing(HIDDEN)})
    assert "Score: 98/110" in run("-m", "pytest", "--submission=a.py", cwd=tmp_path).stdout


def sudoku_course(folder, checks, **more):
    """Write a course with a check named `mine`. Sudoku's cases are the quicker to make."""
    settings = "[course]\nlab = Sudoku\n[points]\nmine = 1"
    return write(folder, {"course.ini": settings, "checks/mine.py": checks, **more})


@pytest.mark.slow
def test_pytest_takes_a_course_and_a_fixtures_assert_costs_only_its_check(tmp_path):
    checks = """
import pytest

@pytest.fixture(params=[1, 2])
def number(request):
    assert request.param == 1, "Not two."

def test_mine(number): ...
"""
    course = sudoku_course(tmp_path, checks)
    done = run("-m", "pytest", f"--course={course}", f"--feedback={tmp_path}")
    assert "Failed: Mine\n    Not two.\n" in done.stdout
    assert "Score: 100/101" in done.stdout


@pytest.mark.parametrize(
    ("checks", "message"),
    [
        ("def test_mine():\n    assert 1 > 2", "model answer fails:\n  mine: assert 1 > 2"),
        (
            "def test_mine(grading):\n    1 / (len(grading.submission.files) - 1)",
            "break down on a program that does nothing:\n.* test_mine .* ZeroDivisionError",
        ),
        ("import sudoku\ndef test_mine(): ...", "line 1: students will not have sudoku"),
        ("def test_mine(:", "mine.py, line 1"),
        ("def test_mine(): ...\ndef test_other(): ...", "needs a line for other"),
    ],
)
@pytest.mark.slow
def test_a_broken_check_cannot_ship(checks, message, tmp_path):
    course = sudoku_course(tmp_path, checks)
    with pytest.raises(KitError, match=message):
        try_out("sudoku", handout_files("sudoku", None, course), read_table("sudoku", None, course))


@pytest.mark.slow
def test_a_courses_own_answer_is_tried_on_its_own_puzzles_and_kept_secret(tmp_path):
    checks = "def test_mine(grading):\n    assert grading.submission.entry == 'main.py'"
    names = ("valid.txt", "no-solution.txt", "invalid.txt")
    files = {f"boards/own-{name}": sudoku_file(name) for name in names}
    course = sudoku_course(tmp_path, checks, **files, **{"answer/main.py": samples_sudoku.PLAIN})
    shipped = handout_files("sudoku", None, course)
    assert "101/101" in try_out("sudoku", shipped, read_table("sudoku", None, course))[-1]
    assert find_leaks(shipped | {"lab.html": samples_sudoku.PLAIN.encode()}, course)[0][:3] == "lab"


def sudoku_file(name):
    return (BOARDS / "sudoku" / name).read_text("utf-8")


@pytest.mark.parametrize(
    ("lab", "text", "group"),
    [
        (LAB, "\n".join(["6", *EXAMPLE]), "small"),
        (LAB, (BOARDS / "unsolvable-6x6.in").read_text("utf-8"), "unsolvable"),
        (LAB, "2\nBW\nBW", "wrong_full"),
        ("sudoku", sudoku_file("valid.txt").replace(" ", "").replace("0", "."), "search"),
        ("sudoku", sudoku_file("no-solution.txt"), "unsolvable"),
        ("sudoku", sudoku_file("valid.txt").replace("0", "3", 1), "row"),
        ("sudoku", sudoku_file("valid.txt").replace("0", "12", 1), "above_nine"),
    ],
)
def test_an_own_board_joins_the_group_that_fits_it(lab, text, group, tmp_path):
    write(tmp_path, {"course.ini": "", "boards/a.txt": text, "boards/.DS_Store": b"\0"})
    plain = make_case_set(lab, "1")
    cases = with_own_cases(plain, read_table(lab, course=tmp_path))
    assert cases.groups[group] == [*plain.groups[group], *cases.groups["own"]]
    assert len(cases.groups["own"]) == 1


@pytest.mark.parametrize(
    ("lab", "name", "text", "message"),
    [
        (LAB, "boards/a.in", "14\n" + "--------------\n" * 14, "a plain solver may need over"),
        (LAB, "boards/a.in", "4\nBW\n", "a.in"),
        (LAB, "a.in", "2\nBW\nWB", "would not be graded on"),
        (LAB, "test_mine.py", "", "would not be run"),
        ("sudoku", "boards/a.txt", sudoku_file("slow-one-solution.txt"), "raise seconds"),
        ("sudoku", "boards/a.txt", sudoku_file("valid.txt") * 2, "several puzzles"),
    ],
)
def test_an_unfair_or_misplaced_file_is_refused(lab, name, text, message, tmp_path):
    write(tmp_path, {"course.ini": "", name: text})
    with pytest.raises(KitError, match=message):
        own_cases(lab, read_table(lab, course=tmp_path))


@pytest.mark.parametrize("lab", labs())
def test_a_lab_text_reads_in_the_repository_as_in_the_handout(lab):
    text = text_file(lab).read_text("utf-8")
    texts = text, filled(text, read_table(lab), ROOT)
    as_shown = [re.sub("(?s)<!--.*?-->", "", text) for text in texts]
    assert as_shown[0] == as_shown[1]


def test_the_lab_text_follows_the_table(tmp_path):
    settings = "[limits]\nmost_classes = 12\nlargest_share_percent = 72.5\n"
    settings += "[rules]\ncontainers = strict"
    table = read_table("sudoku", course=write(tmp_path, {"course.ini": settings}))
    page = " ".join(lab_page("sudoku", table, ["example-search.html"]).split())
    assert "3 to 12" in page and "72.5%" in page and "is an array" not in page
    assert '<a href="example-search.html">' in page
    for text, message in (("\n\n5<!--secs-->", "line 3: .* secs"), ("![](a.png)", "shows a.png")):
        write(tmp_path, {"lab.md": text})
        with pytest.raises(KitError, match=message):
            lab_page("sudoku", table, [])
