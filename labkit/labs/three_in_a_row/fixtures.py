"""What the three-in-a-row checks can ask for."""

import pytest

from labkit.checks.examiner import Examiner
from labkit.checks.grading import Grading


@pytest.fixture
def solver(grading: Grading) -> Examiner:
    """The student's findSolution: a SolverUnderTest."""
    return grading.examiner
