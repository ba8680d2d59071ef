"""Every labelled three-in-a-row solver, held to its recorded finding and mark. See net.py."""

import pytest

from checking import checker, labelled
from net import RULES, check_sample
from support import sampled


@pytest.fixture(scope="module")
def check():
    with checker("three-in-a-row", **RULES) as function:
        yield function


@pytest.mark.parametrize("name", sampled(labelled("solvers"), every=30))
def test_a_sample_gets_its_finding_and_its_mark(check, name):
    check_sample("three-in-a-row", check, name)
