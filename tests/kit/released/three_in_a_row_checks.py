"""The graded checks of the three-in-a-row lab. Points and limits are in three_in_a_row.ini.

Checks that expect False include a solvable board too, so that no fixed answer passes them.
"""

import pytest

from labkit.checks import causes, writes
from labkit.kit import counted

pytestmark = pytest.mark.lab("three-in-a-row")


def test_small_boards(solver, cases):
    """Solves 4x4 and 6x6 boards."""
    solver.must_answer(cases["small"])


def test_large_boards(solver, cases):
    """Solves boards from 8x8 to 14x14."""
    solver.must_answer(cases["large"])


def test_equal_lines(solver, cases):
    """Solves boards whose answer repeats a row or a column."""
    solver.must_answer(cases["equal_lines"])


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
    runs = solver.run(cases["wrong_full"])
    cause = causes.cause_of_accepting([run for _, run in runs])
    for case, run in runs:
        solver.judge(case, run, cause if run.truthy and run.rows == run.start else None)


def test_bad_given_line(solver, cases):
    """Rejects a board whose only fault is a line of givens."""
    solver.must_answer(cases["given_line"])


def test_unsolvable(solver, cases):
    """Tells an unsolvable board from a solvable one."""
    solver.must_answer([*cases["unsolvable"], cases["easy"][1]])


def test_left_as_it_was(solver, cases):
    """An unsolvable board is left as it was."""
    for run in solver.must_answer([*cases["unsolvable"], cases["easy"][1]]):
        if not run.truthy and run.rows != run.start:
            changed = sum(
                a != b for a, b in zip("".join(run.start), "".join(run.rows), strict=True)
            )
            sentence = (
                f"findSolution returned {run.answer}, but left {counted(changed, 'cell')} filled."
            )
            solver.fail(run, sentence, causes.NOT_RESET)


def test_booleans(solver, cases):
    """Returns True or False, and nothing else."""
    boards = [cases["easy"][1], cases["unsolvable"][1], cases["right_full"][0]]
    for run in solver.must_answer(boards):
        if run.answer not in ("True", "False"):
            cause = causes.RETURNS_NONE if run.answer == "None" else ""
            solver.fail(run, f"findSolution returned {run.answer}, not True or False.", cause)


def test_second_board(solver, cases):
    """Solves a second board in the same run."""
    four, six, eight = cases["easy"]
    for case, run in solver.run([six, cases["small"][2], four, eight], fresh=False):
        if fault := solver.fault(case, run):
            solver.must_answer([case])
            sentence = f"{fault}\nThis board is solved when it comes first, but not after another."
            solver.fail(run, sentence, causes.GLOBAL_STATE, rerun=True)


def test_backtracks(solver, cases):
    """Backtracks on the board, as the lab describes."""
    runs = solver.must_answer(cases["backtracking"])
    for run in runs:
        index = writes.first_left_behind(run)
        if index is not None:
            row, column = divmod(index, len(run.start))
            sentence = (
                f"findSolution went on from an earlier cell while row {row + 1}, "
                f"column {column + 1} still held a guess."
            )
            solver.fail(run, sentence, causes.NOT_RESET)
    if not any(map(writes.backtracked, runs)):
        sentence = "findSolution never took back a dead end, on boards where any search meets one."
        solver.fail(runs[0], sentence, causes.COPY)


def test_prunes(solver, cases, limits):
    """Turns back as soon as a row or column is not viable."""
    for case, run in zip(cases["pruning"], solver.must_answer(cases["pruning"]), strict=True):
        allowed = int(limits["pruning_leeway"] * case.placements)
        if run.placements > allowed:
            sentence = f"findSolution took {run.placements:,} placements; {allowed:,} are allowed."
            solver.fail(run, sentence, causes.cause_of_effort(run))
        if rule := writes.rule_searched_past(run):
            sentence = f"findSolution spent placements searching on from a board with {rule}."
            solver.fail(run, sentence, causes.NO_PRUNING)


def test_stretch_goal(solver, cases, limits):
    """Stretch goal: solves the blank 14x14."""
    most = int(limits["stretch_placements"])
    ((case, run),) = solver.run(cases["stretch"], most)
    if solver.fault(case, run):
        solver.fail(run, f"Not solved within {most:,} placements. This one is optional.")
