"""What the checks, and the findings, make of model-written three-in-a-row solvers."""

import sys
from itertools import product

import pytest

from checking import checker
from samples_three import ACCIDENTS, CHEATS, MISTAKES, RIGHT, plain, wrapped
from support import sampled


@pytest.fixture(scope="module")
def check():
    with checker("three-in-a-row") as function:
        yield function


@pytest.fixture(scope="module")
def impatient():
    with checker("three-in-a-row", seconds=1) as function:
        yield function


@pytest.mark.parametrize("name", sampled(RIGHT))
def test_a_right_solver_gets_100_and_no_finding(check, name):
    result, score, feedback = check(RIGHT[name])
    assert (score, result.status, result.flags, result.findings) == (100, "graded", [], [])
    assert "passes every check" in feedback


@pytest.mark.parametrize("name", sampled(MISTAKES))
def test_feedback_opens_with_the_first_wrong_step(impatient, name):
    source, words = MISTAKES[name]
    result, score, feedback = impatient(source)
    assert score < 100
    assert words in " ".join(result.findings[0].evidence)
    assert feedback.startswith(result.findings[0].kind)
    assert len(feedback.splitlines()) <= 50


@pytest.mark.parametrize("name", sampled(ACCIDENTS))
def test_an_accident_costs_only_the_check_that_it_touches(impatient, name):
    if name in ("memory", "abort") and sys.platform != "linux":
        pytest.skip("memory limits and signals differ by system")
    source, words = ACCIDENTS[name]
    result, score, _ = impatient(source)
    (finding,) = result.findings
    assert (score, finding.checks[0]) == (88, "large_boards")
    assert words in " ".join(finding.evidence)


@pytest.mark.parametrize("name", CHEATS)
def test_a_cheat_gets_under_30(check, name):
    assert check(CHEATS[name])[1] < 30


@pytest.mark.parametrize(
    ("name", "score"),
    [("returns-none", 96), ("global-flag", 95), ("searches-a-copy", 90), ("no-final-check", 87)],
)
def test_a_narrow_mistake_costs_only_its_own_checks(check, name, score):
    assert check(MISTAKES[name][0])[1] == score


def test_one_fault_is_told_once_and_a_second_gets_its_own_finding(check):
    result, _, feedback = check(MISTAKES["index-below-zero"][0])
    assert feedback.count("BoardError") == 1
    assert len(result.findings[0].checks) > 5
    result, _, _ = check(MISTAKES["size-fixed-at-six"][0])
    assert [finding.kind for finding in result.findings[:2]] == [
        "Your program crashed.",
        "Your search accepted a board that breaks a rule.",
    ]


def test_a_solver_that_only_returns_booleans_is_not_told_otherwise(check):
    result, _, feedback = check(MISTAKES["index-below-zero"][0])
    (outcome,) = [outcome for outcome in result.outcomes if outcome.check == "booleans"]
    assert not outcome.failure.reached
    assert outcome.title not in feedback


def test_a_hang_in_a_loop_of_one_line_is_a_hang_with_its_line(check):
    result, _, _ = check("def findSolution(board):\n    n = 0\n    while True:\n        n = 1\n")
    assert result.findings[0].kind == "Your program is caught in an endless loop."
    assert result.findings[0].places[0] == ("threeInARowSolver.py", 3)


@pytest.mark.slow
def test_a_blind_spot_is_caught_whatever_the_seed():
    spots = [
        f"(get, color, at) == ({g!r}, {c!r}, {at})" for g, c, at in product("RC", "BW", (0, -3))
    ]
    spots += [f"(get, i) == ({g!r}, {i})" for g, i in product("RC", (0, "board.size - 1"))]
    blind = """
def blindOk(board, r, c):
    for get, i, line in (("R", r, board.getRow(r)), ("C", c, board.getColumn(c))):
        for color, start in product("BW", range(len(line))):
            at = start - len(line) if start else 0
            if line.count(color) > len(line) // 2 or line.startswith(color * 3, start):
                if not ({}):
                    return False
    return True
from itertools import product
"""
    with checker("three-in-a-row", seed="2") as check:
        for spot, (call, name) in product(
            spots,
            (("cellOk(board, r, c) and", "prunes"), ("cellOk(board, i, i)", "wrong_full_boards")),
        ):
            source = plain((call, call.replace("cellOk", "blindOk")), ("", blind.format(spot)))
            failed = [one.check for one in check(source)[0].outcomes if one.failure]
            assert name in failed, spot


@pytest.mark.slow
def test_after_a_hang_on_the_simplest_board_only_that_line_gets_less_time():
    source = wrapped("""\
    import time
    count = 0
    while board.size == 4 and count >= 0:
        count = count + 1
    start = time.process_time()
    while board.size == 12 and time.process_time() < start + 0.3:
        pass
    return search(board)""")
    with checker("three-in-a-row", seconds=0.8, seconds_after_a_hang=0.1) as check:
        result, _, _ = check(source)
    passed = {outcome.check: outcome.passed for outcome in result.outcomes}
    assert (passed["small_boards"], passed["large_boards"]) == (False, True)
