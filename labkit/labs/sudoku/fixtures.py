"""What the Sudoku checks can ask for."""

import pytest

from labkit.checks.grading import Grading
from labkit.labs.sudoku.design import Design
from labkit.labs.sudoku.examiner import ProgramUnderTest


@pytest.fixture
def program(grading: Grading) -> ProgramUnderTest:
    """The student's Sudoku program."""
    assert isinstance(grading.examiner, ProgramUnderTest)
    return grading.examiner


@pytest.fixture
def design(program: ProgramUnderTest) -> Design:
    """The syntax trees of the student's Sudoku program."""
    return program.design
