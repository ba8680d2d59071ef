"""Partial credit: mends, steps, and marks beside their model-labelled ranges."""

import pytest

import samples_sudoku
from checking import checker, labelled
from labkit.checks.gradescope import gradescope_results
from labkit.course.table import read_table
from samples_three import CHEATS, MISTAKES, PLAIN, RESET, TRY, plain
from support import ROOT, labkit, run, sampled, write

SOLVER = "threeInARowSolver.py"
MISSING_COLON = plain(("def boardOk(board):", "def boardOk(board)"))


@pytest.fixture(scope="module")
def three():
    with checker("three-in-a-row", partial_credit=True) as function:
        yield function


@pytest.fixture(scope="module")
def sudoku():
    with checker("sudoku", partial_credit=True) as function:
        yield function


@pytest.mark.parametrize(
    ("source", "score", "line"),
    sampled(
        [
            (MISSING_COLON, 90, "+ def boardOk(board):"),
            (plain(("    r, c = cell", "     r, c = cell")), 90, "+     r, c = cell"),
            (plain(("cell = nextEmpty(", "cell = nextEmty(")), 90, "+     cell = nextEmpty(board)"),
            (plain(("findSolution", "find_solution")), 90, "+ def findSolution(board):"),
            ("import numpyy\n" + PLAIN, 90, "- import numpyy"),
            (PLAIN + "input()\n", 90, "- input()"),
            (MISTAKES["too-strict"][0], 70, "+     if line.count(BLUE) > len(line) // 2"),
            (MISTAKES["rows-for-columns"][0], 70, "+ "),
            (MISSING_COLON.replace("count(BLUE) >", "count(BLUE) >="), 60, "+ def boardOk(board):"),
        ],
        every=6,
    ),
    ids=["colon", "indent", "name", "entry", "import", "leftover", "comparison", "swap", "both"],
)
def test_a_small_mistake_is_mended_and_costs_a_little(three, source, score, line):
    result, mark, feedback = three(source)
    assert (mark, result.mend.result.score(read_table("three-in-a-row"))) == (score, 100)
    assert line in feedback


@pytest.mark.parametrize(
    "edit",
    [
        ("        while True:", '        input("Press Enter")\n        while True:'),
        ('Grid(input("Path: "))', 'Grid("boards/sudoku/" + input("Path: "))'),
        ("class Talk:", "class Talk"),
        ('"Invalid data."', '"Bad data."'),
    ],
    ids=["prompt", "folder", "colon", "words"],
)
@pytest.mark.slow
def test_a_slip_in_a_sudoku_program_costs_ten(sudoku, edit):
    result, mark, _ = sudoku(samples_sudoku.plain(edit))
    assert (mark, len(result.mend.changes)) == (90, 1)


@pytest.mark.parametrize("name", ["always-true", "always-false", "changes-the-givens"])
def test_a_fixed_answer_gets_under_30(three, name):
    assert three(CHEATS[name])[1] < 30


def test_a_skeleton_is_not_mended_into_a_fixed_answer(three):
    result, mark, _ = three((ROOT / SOLVER).read_text("utf-8"))
    assert (mark, result.mend) == (0, None)


@pytest.mark.slow
def test_a_backtracker_with_faults_outscores_a_solver_that_never_backtracks(three):
    solvers = labelled("solvers")
    result, mark, feedback = three(solvers["s50"].folder)
    assert mark > three(solvers["s23"].folder)[1] > three(CHEATS["always-false"])[1]
    assert "Partial credit" in feedback


def test_a_mend_waits_on_gradescope_and_the_students_file_is_left_alone(three, tmp_path):
    result, _, _ = three(write(tmp_path, {SOLVER: MISSING_COLON}))
    data = gradescope_results(result, read_table("three-in-a-row"), hide=True)
    (test,) = [test for test in data["tests"] if "+ def boardOk" in test["output"]]
    assert (data["score"], test["visibility"]) == (90, "after_published")
    assert "+ def boardOk" not in data["output"]
    assert (tmp_path / SOLVER).read_text("utf-8") == MISSING_COLON


@pytest.mark.slow
def test_a_handout_shows_where_and_never_the_fix(tmp_path):
    labkit("handout", "three-in-a-row", "-o", tmp_path)
    assert list(tmp_path.rglob("repair")) == []
    write(tmp_path, {SOLVER: plain((TRY + RESET, TRY))})
    output = run("-m", "pytest", cwd=tmp_path).stdout
    assert "still on the board" in " ".join(output.split())
    assert "mend" not in output and "EMPTY)" not in output


@pytest.mark.slow
@pytest.mark.parametrize(("lab", "folder"), [("three", "solvers"), ("sudoku", "programs")])
def test_marks_are_near_their_labels(request, lab, folder):
    check = request.getfixturevalue(lab)
    wrong = [sample for sample in labelled(folder).values() if not sample.is_right][::6]
    distances = [abs(sample.distance(check(sample.folder)[1])) for sample in wrong]
    assert max(distances) <= 15
