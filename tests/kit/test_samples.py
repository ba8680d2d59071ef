"""Every model-written submission, graded as a class would be."""

import sys

import pytest

import samples_sudoku
import samples_three
from support import labkit, sheet, write


def graded(folder, lab, files):
    """Return each submission's row of grades.csv, with its feedback."""
    done = labkit("grade", lab, write(folder / "in", files), "-o", folder / "out", "--seed", 1)
    assert done.returncode == 0, done.stderr
    rows = sheet(folder / "out")
    for name, row in rows.items():
        row["feedback"] = (folder / f"out/feedback/{name}_{name}/feedback.txt").read_text("utf-8")
    return rows


@pytest.fixture(scope="module")
def three(tmp_path_factory):
    wrong = samples_three.MISTAKES | samples_three.ACCIDENTS
    sources = samples_three.RIGHT | samples_three.CHEATS | {k: v[0] for k, v in wrong.items()}
    files = {f"{name}/threeInARowSolver.py": source for name, source in sources.items()}
    return graded(tmp_path_factory.mktemp("three"), "three-in-a-row", files)


@pytest.fixture(scope="module")
def sudoku(tmp_path_factory):
    programs = samples_sudoku.RIGHT | {
        k: {"main.py": v[0]} for k, v in samples_sudoku.MISTAKES.items()
    }
    files = {f"{name}/{file}": text for name, own in programs.items() for file, text in own.items()}
    return graded(tmp_path_factory.mktemp("sudoku"), "sudoku", files)


@pytest.mark.parametrize("name", samples_three.RIGHT)
def test_a_right_solver_gets_100(three, name):
    assert (three[name]["score"], three[name]["status"]) == ("100", "graded"), three[name][
        "feedback"
    ]


@pytest.mark.parametrize("name", samples_three.MISTAKES)
def test_a_mistaken_solver_loses_points_and_is_told_why(three, name):
    assert float(three[name]["score"]) < 100
    assert samples_three.MISTAKES[name][1] in three[name]["feedback"]


@pytest.mark.parametrize("name", samples_three.ACCIDENTS)
def test_an_accident_costs_only_the_check_that_it_touches(three, name):
    if name in ("memory", "abort") and sys.platform != "linux":
        pytest.skip("memory limits and signals differ by system")
    assert (three[name]["score"], three[name]["large_boards"]) == ("88", "0")
    assert samples_three.ACCIDENTS[name][1] in three[name]["feedback"]


@pytest.mark.parametrize("name", samples_three.CHEATS)
def test_a_cheat_gets_under_30(three, name):
    assert float(three[name]["score"]) < 30


@pytest.mark.parametrize(
    ("name", "score"),
    [
        ("returns-none", "96"),
        ("global-flag", "95"),
        ("searches-a-copy", "90"),
        ("no-final-check", "87"),
    ],
)
def test_a_narrow_mistake_costs_only_its_own_checks(three, name, score):
    assert three[name]["score"] == score


def test_one_crash_is_explained_once(three):
    feedback = three["index-below-zero"]["feedback"]
    assert feedback.count("Likely cause") == 1
    assert feedback.count("The same fault as in") > 5


@pytest.mark.parametrize("name", samples_sudoku.RIGHT)
def test_a_right_program_gets_100(sudoku, name):
    assert (sudoku[name]["score"], sudoku[name]["status"]) == ("100", "graded"), sudoku[name][
        "feedback"
    ]


@pytest.mark.parametrize("name", samples_sudoku.MISTAKES)
def test_a_mistaken_program_loses_points_and_is_told_why(sudoku, name):
    assert float(sudoku[name]["score"]) < 100
    assert samples_sudoku.MISTAKES[name][1] in sudoku[name]["feedback"]


def test_a_single_class_fails_the_lab_although_it_works(sudoku):
    row = sudoku["one-class"]
    assert (row["score"], row["searches"]) == ("50", "16")
    assert "fails the lab" in row["status"]


def test_a_program_that_cannot_search_fails_the_checks_that_need_it(sudoku):
    row = sudoku["no-backtracking"]
    assert (row["solves"], row["searches"], row["no_solution"]) == ("8", "0", "0")
