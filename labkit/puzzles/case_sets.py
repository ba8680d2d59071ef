"""Making a lab's case set from a seed."""

import random

from labkit.checks.cases import CaseSet
from labkit.kit import THREE
from labkit.labs.sudoku.instructor.cases import sudoku_cases
from labkit.labs.three_in_a_row.instructor.cases import board_cases

PRACTICE = "practice"  # the seed of the set that students get


def make_case_set(lab: str, seed: str) -> CaseSet:
    """Return the case set that a seed gives."""
    rng = random.Random(f"{lab} {seed}")
    return CaseSet(lab, seed, board_cases(rng) if lab == THREE else sudoku_cases(rng))
