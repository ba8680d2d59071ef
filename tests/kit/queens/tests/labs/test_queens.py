"""The graded checks of the n queens lab. Points and limits are in queens.ini."""

import pytest

pytestmark = pytest.mark.lab("queens")


def test_solves(grading, cases):
    """Places the queens."""
    for case in cases["solvable"]:
        grading.examiner.must_answer(case)


def test_no_solution(grading, cases):
    """Returns False when the queens do not fit."""
    grading.examiner.must_answer(cases["unsolvable"][0])
