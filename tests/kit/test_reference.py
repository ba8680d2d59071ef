"""The two model answers, the skeleton and the boards that come with the lab."""

import random
import re

import pytest

from labkit.handouts.leaks import find_leaks
from labkit.labs.three_in_a_row.instructor.deduce import solutions
from labkit.labs.three_in_a_row.instructor.effort import plain_placements
from labkit.labs.three_in_a_row.instructor.example import STEPS, example_search
from labkit.labs.three_in_a_row.instructor.handout import PLAIN_ANSWER, REFERENCE, SKELETON
from labkit.labs.three_in_a_row.rows import read_board
from labkit.reference import plainSolver
from labkit.reference.threeInARowSolver import findSolution
from support import BOARDS, EXAMPLE, ROOT, enumerated, labkit, random_board, run
from threeInARowBoard import Board


def rows_of(board):
    return str(board).split()[1:]


@pytest.mark.parametrize(
    "solve", [plainSolver.findSolution, findSolution], ids=["plain", "stretch"]
)
def test_an_answer_agrees_with_enumeration(solve):
    rng = random.Random(1)
    verdicts = set()
    for _ in range(150):
        rows = random_board(rng)
        board, answers = Board(rows), enumerated(rows)
        verdict = solve(board)
        assert verdict is bool(answers)
        assert rows_of(board) == (min(answers) if answers else rows)
        verdicts.add(verdict)
    assert verdicts == {True, False}


@pytest.mark.slow
def test_the_plain_answer_gets_full_marks():
    done = labkit("check", "three-in-a-row", PLAIN_ANSWER, "--seed", 1)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("answer", [PLAIN_ANSWER, REFERENCE], ids=["plain", "stretch"])
def test_the_search_for_leaks_knows_what_only_one_answer_holds(answer):
    other = (REFERENCE if answer == PLAIN_ANSWER else PLAIN_ANSWER).read_text("utf-8")
    own = [line for line in answer.read_text("utf-8").splitlines() if line not in other]
    leaks = find_leaks({"notes.txt": "\n".join(own).encode()})
    assert any(("color * 3" if answer == PLAIN_ANSWER else "lastTwo") in leak for leak in leaks)


def test_the_example_page_shows_the_steps_of_the_lab_text():
    text = (ROOT / "docs/lab-three-in-a-row.md").read_text("utf-8")
    numbered = " ".join(f"{number}. {step}" for number, step in enumerate(STEPS, start=1))
    assert numbered in " ".join(re.sub("[`*]", "", text).split())


def test_the_example_page_takes_the_labs_133_steps():
    replay = example_search(EXAMPLE, "example")
    assert (len(replay.writes), len(replay.algorithm.current), replay.code) == (133, 134, None)


def test_running_the_skeleton_says_how_to_start_the_lab():
    assert "run threeInARowMain.py" in run(ROOT / "threeInARowSolver.py").stdout


def test_the_blank_14_takes_294_placements():
    board = Board.fromFile(BOARDS / "allBlank14.in")
    assert (findSolution(board), board.placements) == (True, 294)


def test_givens_that_clash_far_down_are_refused_without_a_search():
    board = Board(["-" * 14] * 13 + ["BBB" + "-" * 11])
    assert (findSolution(board), board.placements) == (False, 0)


def test_the_reference_solves_the_corpus_up_to_14(corpus):
    for name, _, rows, answer in corpus("three-in-a-row/*.tsv"):
        if not name.startswith("18"):
            board = Board(rows.split("/"))
            assert findSolution(board)
            assert rows_of(board) == answer.split("/"), name


def test_the_root_solver_is_the_skeleton():
    assert (ROOT / "threeInARowSolver.py").read_text("utf-8") == SKELETON.read_text("utf-8")


def test_the_medium_14_is_within_a_beginners_reach():
    rows = read_board(BOARDS / "2018-03-30-medium-14x14.in")
    assert max(plain_placements(rows, colors, 50_000) for colors in ("BW", "WB")) < 50_000


@pytest.mark.parametrize(
    "path", [*BOARDS.glob("*-03-30-*"), *BOARDS.glob("03-*"), *BOARDS.glob("uns*")]
)
def test_the_manuals_commands_remake_the_boards(path):
    manual = (ROOT / "docs/puzzles.md").read_text("utf-8").splitlines()
    (command,) = (line for line in manual if line.endswith(f"> boards/{path.name}"))
    assert labkit(*command.split()[3:-2]).stdout == path.read_text("utf-8")
    assert len(solutions(read_board(path))) == (0 if "unsolvable" in path.name else 1)
