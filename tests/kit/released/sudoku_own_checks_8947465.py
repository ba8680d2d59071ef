"""An instructor's own checks, written against 8947465."""

import pytest

pytestmark = pytest.mark.lab("sudoku")


def test_bad_then_good(program, cases):
    """Refuses a puzzle, and then solves two."""
    bad = program.refused_puzzle(cases["row"][:2])
    first, second = program.answered_puzzles()
    program.type(bad, first, "Y", second, "N")
    program.must_say(bad, "invalid", "a repeat in a row")
    program.must_go_on_to(first, "an invalid file")
    program.must_not_deny(first)
    program.must_solve(second, "after two others")
    program.must_have_stopped()


def test_polite(program, cases):
    """Says "data" of a value above 9."""
    program.type(cases["above_nine"][0])
    program.must_say(cases["above_nine"][0], "data", "a value above 9")


def test_built(program):
    """Has a search."""
    assert program.share_built() == 1 and len(program.design.statements()) > 2
