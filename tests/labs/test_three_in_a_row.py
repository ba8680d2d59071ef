"""The graded checks of the three-in-a-row lab. Points and limits are in three_in_a_row.ini.

Checks that expect False include a solvable board too, so that no fixed answer passes them.
"""

import pytest

from labkit.diagnosis.violation import LEFT_BEHIND, NO_BACKTRACKING, NO_PRUNING, NOT_BOOLEAN

pytestmark = pytest.mark.lab("three-in-a-row")


def test_small_boards(solver, cases):
    """Solves 4x4 and 6x6 boards."""
    solver.must_answer(cases["small"] + cases["one_empty"])


def test_large_boards(solver, cases):
    """Solves boards from 8x8 to 14x14."""
    solver.must_answer(cases["large"])


def test_equal_lines(solver, cases):
    """Solves boards whose answer repeats a row or a column."""
    solver.must_answer(cases["equal_lines"] + cases["equal_neighbors"])


def test_several_answers(solver, cases):
    """Solves boards that have several answers."""
    solver.must_answer(cases["several"])


def test_blank_six(solver, cases):
    """Solves the blank 6x6."""
    solver.must_answer(cases["blank_six"])


def test_right_full_board(solver, cases):
    """Accepts a full board that keeps the rules."""
    solver.must_answer(cases["right_full"])


def test_wrong_full_boards(solver, cases):
    """Rejects a full board that breaks a rule."""
    solver.must_answer(cases["wrong_full"] + cases["very_wrong_full"])


def test_bad_given_line(solver, cases):
    """Rejects a board whose only fault is a line of givens."""
    solver.must_answer(cases["given_line"])


def test_unsolvable(solver, cases):
    """Tells an unsolvable board from a solvable one."""
    solver.must_answer([*cases["unsolvable"], cases["easy"][1]])


def test_left_as_it_was(solver, cases):
    """An unsolvable board is left as it was."""
    runs = solver.must_answer([*cases["unsolvable"], cases["easy"][1]], first=True)
    runs += [run for _, run in solver.run(cases["given_line"])]  # which may fail only once full
    for run in runs:
        if not (run.truthy or run.ending) and run.rows != run.start:
            sentence = f"findSolution returned {run.answer}, but left cells filled."
            solver.fail(run, sentence, symptom=LEFT_BEHIND)


def test_booleans(solver, cases):
    """Returns True or False, and nothing else."""
    boards = [cases["easy"][1], cases["unsolvable"][1], cases["right_full"][0]]
    for run in solver.must_answer(boards, first=True):
        solver.must_not(run, NOT_BOOLEAN)
    for _, run in solver.run(cases["wrong_full"] + cases["given_line"]):  # whatever its verdict
        solver.must_not(run, NOT_BOOLEAN)


def test_second_board(solver, cases):
    """Solves a second board in the same run."""
    four, six, eight = cases["easy"]
    boards = [six, cases["small"][2], four, eight, six]
    for case, run in solver.run([cases["unsolvable"][1]]):
        if not solver.fault(case, run):  # else that is for another check
            boards.insert(-1, case)
    solver.must_answer_in_turn(boards)


def test_backtracks(solver, cases):
    """Backtracks on the board, as the lab describes."""
    runs = solver.must_answer(cases["backtracking"], first=True)
    for run in runs:
        solver.must_not(run, LEFT_BEHIND)
    if not any(solver.judgment(run).has_backtracked for run in runs):
        sentence = "findSolution never took back a dead end, on boards where any search meets one."
        solver.fail(max(runs, key=lambda run: run.placements), sentence, symptom=NO_BACKTRACKING)


def test_prunes(solver, cases, limits):
    """Turns back as soon as a row or column is not viable."""
    for case in cases["pruning"]:
        ((_, run),) = solver.run([case])
        solver.must_not(run, NO_PRUNING)
        solver.judge(case, run, reached=False)
        allowed = int(limits["pruning_leeway"] * case.placements)
        if run.placements > allowed:
            solver.fail(
                run, f"findSolution took {run.placements:,} placements; {allowed:,} are allowed."
            )


def test_stretch_goal(solver, cases, limits, grading, outcome):
    """Stretch goal: solves the blank 14x14."""
    if grading.put_off(outcome):
        pytest.skip("the other checks come first")
    most = int(limits["stretch_placements"])
    ((case, run),) = solver.run(cases["stretch"], most)
    if solver.fault(case, run):
        solver.fail(run, f"Not solved within {most:,} placements. This one is optional.")
