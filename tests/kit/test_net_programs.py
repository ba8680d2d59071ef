"""Every labelled Sudoku program, held to its recorded finding and mark. See net.py."""

import pytest

from checking import checker, labelled
from net import RULES, check_sample
from support import sampled


@pytest.fixture(scope="module")
def check():
    with checker("sudoku", **RULES) as function:
        yield function


@pytest.mark.parametrize("name", sampled(labelled("programs"), every=30))
def test_a_sample_gets_its_finding_and_its_mark(check, name):
    check_sample("sudoku", check, name)
