"""The graded checks of the Sudoku lab. Points and limits are in sudoku.ini."""

import pytest

from labkit.checks.containers import container_uses
from labkit.checks.design import OUTSIDE
from labkit.checks.results import CheckFailed, Failure
from labkit.kit import counted

pytestmark = pytest.mark.lab("sudoku")

FEWEST_STATEMENTS = 20  # less than this is no program yet, however well it keeps the rules
SHOWN = 12  # lines of evidence


def test_solves(program, cases):
    """Solves a puzzle with a few open cells."""
    puzzle = cases["easy"][0]
    program.type(puzzle, "N")
    program.must_solve(puzzle)


def test_searches(program, cases):
    """Solves puzzles that need a search."""
    for puzzle in cases["search"]:
        program.type(puzzle, "N")
        program.must_solve(puzzle)


def test_no_solution(program, cases):
    """Says "no solution" when there is none, and only then."""
    (unsolvable,) = cases["unsolvable"]
    program.type(unsolvable, "N")
    program.must_say(unsolvable, "no solution", "no solution")
    solvable = min(cases["search"], key=lambda puzzle: puzzle.placements)
    program.type(solvable, "N")
    program.must_solve(solvable)


def must_refuse(program, puzzles, fault):
    for puzzle in puzzles:
        program.type(puzzle)
        program.must_say(puzzle, "invalid", fault)


def test_above_nine(program, cases):
    """Says "invalid" for a value above 9."""
    must_refuse(program, cases["above_nine"], "a value above 9")


def test_repeat_in_row(program, cases):
    """Says "invalid" for a repeat in a row."""
    must_refuse(program, cases["row"], "a repeat in a row")


def test_repeat_in_column(program, cases):
    """Says "invalid" for a repeat in a column."""
    must_refuse(program, cases["column"], "a repeat in a column")


def test_repeat_in_box(program, cases):
    """Says "invalid" for a repeat in a box."""
    must_refuse(program, cases["box"], "a repeat in a box")


def test_asks_again(program, cases):
    """Asks for the path again after invalid data."""
    (bad,), good = cases["all_faults"], cases["easy"][0]
    program.type(bad, good, "N")
    program.must_solve(good, "After an invalid file, the next line typed was a good path. ")


def test_continues(program, cases):
    """Continues on Y, and stops on anything else."""
    first, second = cases["easy"]
    program.type(first, "Y", second, "N")
    program.must_solve(second, "After Y, the next line typed was a second path. ")
    program.must_have_stopped()
    program.type(first, "quit")
    program.must_have_stopped()


def must_be_a_program(design):
    statements = sum(design.statements().values())
    if statements < FEWEST_STATEMENTS:
        sentence = f"The program has only {counted(statements, 'statement')}: too few to judge."
        raise CheckFailed(Failure(sentence, root="too short"))


def listed(lines):
    more = [f"and {len(lines) - SHOWN} more"] if len(lines) > SHOWN else []
    return "\n".join(lines[:SHOWN] + more)


def test_containers(design, grading):
    """Uses no library container."""
    must_be_a_program(design)
    strict = grading.table.strict_containers
    if uses := container_uses(design.trees, strict):
        sentence = "Where you need a list or a set, write your own."
        if not strict:
            sentence += " A list that never grows or shrinks is allowed."
        places = [
            f"{use.file}, line {use.line} {use.what}: {design.submission.line(use.file, use.line)}"
            for use in uses
        ]
        raise CheckFailed(Failure(sentence, listed(places), "a library container holds data."))


def test_classes(design, limits, outcome):
    """Shares the work among a reasonable number of classes."""
    statements = design.statements()
    shares = {
        name: 100 * count / (sum(statements.values()) or 1) for name, count in statements.items()
    }
    outcome.evidence = "Share of the statements:\n" + listed(
        [f"{share:5.0f}%  {name}" for name, share in shares.items()]
    )
    classes = len(shares) - 1
    found = f"The program has {counted(classes, 'working class')}"
    not_counted = "Exceptions and classes that only hold data are not counted."
    largest = max(shares, key=shares.get)
    if shares[largest] > limits["largest_share_percent"]:
        where = largest if largest == OUTSIDE else f"in the class {largest}"
        sentence = f"{shares[largest]:.0f}% of the statements are {where}."
        raise CheckFailed(Failure(sentence, cause="the work is not shared out.", fails_lab=True))
    if not limits["fewest_classes"] <= classes <= limits["most_classes"]:
        wanted = f"{limits['fewest_classes']:g} to {limits['most_classes']:g}"
        alone = classes == 1 and limits["fewest_classes"] > 1
        raise CheckFailed(
            Failure(f"{found}; {wanted} are expected. {not_counted}", fails_lab=alone)
        )


def test_comments(design, limits, outcome):
    """Explains its classes and functions."""
    must_be_a_program(design)
    commented = design.commented()
    bare = [place for place, has_comment in commented.items() if not has_comment]
    done = len(commented) - len(bare)
    outcome.evidence = f"{done} of {len(commented)} have a docstring or a comment."
    if not commented or 100 * done < limits["commented_percent"] * len(commented):
        sentence = f"At least {limits['commented_percent']:g}% need one. These have none:"
        raise CheckFailed(Failure(f"Too few docstrings and comments. {sentence}", listed(bare)))
