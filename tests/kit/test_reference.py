"""The reference solution, the skeleton and the boards that come with the lab."""

import random

import pytest

from labkit.handouts.contents import SKELETON
from labkit.labs.three_in_a_row.instructor.deduce import solutions
from labkit.labs.three_in_a_row.instructor.effort import plain_placements
from labkit.reference.threeInARowSolver import findSolution
from labkit.replay.commands import read_board
from support import BOARDS, ROOT, enumerated, labkit, random_board
from threeInARowBoard import Board


def rows_of(board):
    return str(board).split()[1:]


def test_the_reference_agrees_with_enumeration():
    rng = random.Random(1)
    verdicts = set()
    for _ in range(150):
        rows = random_board(rng)
        board, answers = Board(rows), enumerated(rows)
        verdict = findSolution(board)
        assert verdict is bool(answers)
        assert rows_of(board) == (min(answers) if answers else rows)
        verdicts.add(verdict)
    assert verdicts == {True, False}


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
