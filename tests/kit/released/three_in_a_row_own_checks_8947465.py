"""An instructor's own checks, written against 8947465."""

import pytest

from labkit.labs.three_in_a_row.rows import rules
from labkit.search import habits

pytestmark = pytest.mark.lab("three-in-a-row")


def test_tidy(solver, cases):
    """Leaves no guess behind."""
    for _, run in solver.run(cases["backtracking"][:1]):
        if habits.left_behind(run):
            solver.fail(run, "A guess was left behind.", symptom="left")


def test_thrifty(solver, cases):
    """Builds on no broken rule."""
    for _, run in solver.run(cases["pruning"][:1]):
        if next(habits.placements_in_vain(run, rules(len(run.start))), None):
            solver.fail(run, "It built on a broken rule.", symptom="no pruning")


def test_full(solver, cases):
    """Judges a full board."""
    for case, run in solver.run(cases["wrong_full"][:3]):
        solver.judge(case, run, cause="see the slides on base cases.")


def test_symptoms(solver, cases):
    """Is stopped by any symptom that there is a name for."""
    ((_, run),) = solver.run(cases["easy"][:1])
    if not run.truthy:
        solver.fail(run, "It gave up.", symptom="gave up")
