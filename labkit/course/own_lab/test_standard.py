"""The graded checks that every lab of a course's own starts with.

Checks that expect False include a solvable board too, so that no fixed answer passes them.
"""

import pytest

from labkit.case import Case
from labkit.checks.solver import SolverUnderTest
from labkit.diagnosis.violation import LEFT_BEHIND, NO_BACKTRACKING, NO_PRUNING, NOT_BOOLEAN
from labkit.lab import own_lab

Cases = dict[str, list[Case]]

LAB = own_lab()
pytestmark = [pytest.mark.lab(LAB.name)] if LAB else []


def test_small_boards(solver: SolverUnderTest, cases: Cases) -> None:
    """Solves small boards."""
    solver.must_answer(cases["small"])


def test_large_boards(solver: SolverUnderTest, cases: Cases) -> None:
    """Solves larger boards."""
    solver.must_answer(cases["large"])


def test_unsolvable(solver: SolverUnderTest, cases: Cases) -> None:
    """Tells an unsolvable board from a solvable one."""
    solver.must_answer([*cases["unsolvable"], *cases["easy"]])


def test_left_as_it_was(solver: SolverUnderTest, cases: Cases) -> None:
    """An unsolvable board is left as it was."""
    for run in solver.must_answer([*cases["unsolvable"], *cases["easy"]], first=True):
        if not run.truthy and run.rows != run.start:
            solver.fail(
                run, f"It returned {run.answer}, but left cells filled.", symptom=LEFT_BEHIND
            )


def test_booleans(solver: SolverUnderTest, cases: Cases) -> None:
    """Returns True or False, and nothing else."""
    for run in solver.must_answer([*cases["easy"], cases["unsolvable"][0]], first=True):
        solver.must_not(run, NOT_BOOLEAN)


def test_second_board(solver: SolverUnderTest, cases: Cases) -> None:
    """Solves a second board in the same run."""
    solver.must_answer_in_turn([*cases["easy"], cases["small"][-1], *cases["easy"]])


def test_backtracks(solver: SolverUnderTest, cases: Cases) -> None:
    """Backtracks on the board, as the lab describes."""
    runs = solver.must_answer([*cases["backtracking"], *cases["easy"]], first=True)
    for run in runs:
        solver.must_not(run, LEFT_BEHIND)
    if not any(solver.judgment(run).has_backtracked for run in runs):
        sentence = "It never took back a dead end, on boards where the lab's search meets one."
        solver.fail(max(runs, key=lambda run: run.placements), sentence, symptom=NO_BACKTRACKING)


def test_prunes(solver: SolverUnderTest, cases: Cases) -> None:
    """Turns back as soon as a rule is broken."""
    for case, run in solver.run([*cases["backtracking"], *cases["easy"]]):
        solver.must_not(run, NO_PRUNING)
        solver.judge(case, run, reached=False)
