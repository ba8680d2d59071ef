"""The graded checks of the Sudoku lab. Points and limits are in sudoku.ini."""

import pytest

from labkit.checks.results import NO_SEARCH_YET, CheckFailed, Failure
from labkit.labs.sudoku.container_cost import gravest, uses_that_run
from labkit.labs.sudoku.design import OUTSIDE
from labkit.labs.sudoku.puzzles import FORCED
from labkit.labs.sudoku.session import case_of
from labkit.text import counted

pytestmark = pytest.mark.lab("sudoku")

SHOWN = 12  # lines of evidence
FOR_Y_ALONE = 0.6  # of a check, if Y and N work, but another answer does not
OPEN_IN_EVERY_UNIT = case_of(FORCED, solvable=True)


def test_solves(program, cases):
    """Solves a puzzle with a few open cells."""
    for puzzle in (cases["easy"][0], OPEN_IN_EVERY_UNIT, *cases["full"]):
        program.type(puzzle, "N")
        program.must_solve(puzzle)


def test_searches(program, cases, grading):
    """Solves puzzles that need a search, with the lab's search."""
    doubt = program.must_search_as_specified()
    for puzzle in cases["search"] + cases["whole_box"] + cases["wide_open"]:
        program.type(puzzle, "N")
        program.must_solve(puzzle)
    if doubt:
        grading.result.flags.append(doubt)


def shortest_search(cases):
    return min(cases["search"], key=lambda puzzle: puzzle.placements)


def test_no_solution(program, cases):
    """Says that there is no solution when there is none, and only then."""
    for puzzle in cases["unsolvable"] + cases["dead_end"]:
        program.type(puzzle, "N")
        program.must_say(puzzle, "no solution", "no solution")
    for puzzle in cases["search"]:
        program.type(puzzle, "N")
        program.must_not_deny(puzzle)
    solvable = shortest_search(cases)
    program.must_tell_apart(cases["unsolvable"][0], solvable)
    program.must_answer_after(cases["easy"][0], cases["unsolvable"][0])


def must_refuse(program, puzzles, fault):
    if program.refuses_in_turn(puzzles):
        return
    for puzzle in puzzles:
        program.type(puzzle)
        program.must_say(puzzle, "invalid", fault)


def test_above_nine(program, cases):
    """Tells a puzzle with a value above 9 from a good one."""
    must_refuse(program, cases["above_nine"] + cases["more_above_nine"], "a value above 9")


def test_repeat_in_row(program, cases):
    """Tells a puzzle with a repeat in a row from a good one."""
    must_refuse(program, cases["row"] + cases["more_row"], "a repeat in a row")


def test_repeat_in_column(program, cases):
    """Tells a puzzle with a repeat in a column from a good one."""
    must_refuse(program, cases["column"] + cases["more_column"], "a repeat in a column")


def test_repeat_in_box(program, cases):
    """Tells a puzzle with a repeat in a box from a good one."""
    must_refuse(program, cases["box"] + cases["more_box"], "a repeat in a box")


def refused_puzzle(program, cases):
    return program.refused_puzzle(cases["all_faults"] + cases["above_nine"][:2] + cases["row"][:2])


def test_asks_again(program, cases):
    """Asks for the path again after invalid data."""
    bad = refused_puzzle(program, cases)
    good, _ = program.answered_puzzles()
    program.type(bad, good, "N")
    program.must_go_on_to(good, "an invalid file")
    program.type(bad, bad, good, "N")
    program.must_go_on_to(good, "two invalid files")


def test_continues(program, cases):
    """Continues on Y, y and yes, and stops on anything else."""
    first, second = program.answered_puzzles()
    program.type(first, "Y", second, "N")
    program.must_go_on_to(second, "Y")
    program.must_have_stopped()
    program.type(first, "quit")
    program.must_have_stopped()
    program.type(refused_puzzle(program, cases), first, "N")
    if program.has_gone_on_to(first):
        program.must_have_stopped()
    program.must_answer_after(first, refused_puzzle(program, cases))
    program.must_answer_after(first, shortest_search(cases))
    program.must_answer_after(cases["unsolvable"][0], first)
    for word in ("y", "yes"):
        program.type(first, word, second, "quit")
        program.must_go_on_to(second, word, keeps=FOR_Y_ALONE)
        program.must_have_stopped(keeps=FOR_Y_ALONE)
    program.type(first, "", second, "N")
    if program.has_gone_on_to(second):
        program.type(first, "")
        program.must_have_stopped(keeps=FOR_Y_ALONE)


def must_be_a_program(program):
    """A design without a search is only part of one."""
    if (share := program.share_built()) < 1:
        sentence = "Half of the design counts, since it does not backtrack by recursion yet."
        if not share:
            sentence = "There is no design to mark yet: no search, and no class at work."
        raise CheckFailed(Failure(sentence, root=NO_SEARCH_YET, reached=False, keeps=share))


def listed(lines):
    more = [f"and {len(lines) - SHOWN} more"] if len(lines) > SHOWN else []
    return "\n".join(lines[:SHOWN] + more)


def test_containers(program, design, grading):
    """Uses no library container."""
    strict = grading.table.strict_containers
    if uses := uses_that_run(design, strict):
        sentence, share = gravest(design, uses)
        sentence += " Where you need a list or a set, write your own."
        if not strict:
            sentence += " A list that never grows or shrinks is allowed."
        places = [
            f"{use.file}:{use.line} {use.what}: {design.submission.line(use.file, use.line)}"
            for use in uses
        ]
        raise CheckFailed(Failure(sentence, listed(places), keeps=share * program.share_built()))
    must_be_a_program(program)


def where_it_is(name):
    return "in no working class" if name == OUTSIDE else f"in the class {name}"


def test_classes(program, design, limits, outcome):
    """Shares the work among a reasonable number of classes."""
    statements = design.statements()
    shares = {
        name: 100 * count / (sum(statements.values()) or 1) for name, count in statements.items()
    }
    outcome.evidence = (
        "Share of the statements (a class that only holds data is no class here):\n"
        + listed([f"{share:5.0f}%  {where_it_is(name)}" for name, share in shares.items()])
    )
    if unused := [d.name for d in design.unused if d.owner is None or d.owner in design.live]:
        outcome.evidence += (
            f"\nNot counted, since no puzzle made them run: {', '.join(unused[:SHOWN])}."
        )
    classes = len(shares) - 1
    found = f"The program has {counted(classes, 'working class')}"
    not_counted = "Exceptions, and classes that only hold data or do no work, are not counted."
    largest = max(shares, key=shares.get)
    alone = classes == 1 and limits["fewest_classes"] > 1
    if shares[largest] > limits["largest_share_percent"] and not alone:
        sentence = f"{shares[largest]:.0f}% of the statements are {where_it_is(largest)}."
        raise CheckFailed(Failure(sentence, fails_lab=True))
    if not limits["fewest_classes"] <= classes <= limits["most_classes"]:
        wanted = f"{limits['fewest_classes']:g} to {limits['most_classes']:g}"
        raise CheckFailed(
            Failure(f"{found}; {wanted} are expected. {not_counted}", fails_lab=alone)
        )
    must_be_a_program(program)


def test_comments(program, design, limits, outcome):
    """Explains its classes and functions."""
    commented = design.commented()
    bare = [place for place, has_comment in commented.items() if not has_comment]
    done = len(commented) - len(bare)
    outcome.evidence = (
        f"{done} of {len(commented)} have a docstring or a comment. Stubs, special methods, "
        "unused code and functions\nthat only get or set a plain attribute are not counted."
    )
    if not commented or 100 * done < limits["commented_percent"] * len(commented):
        sentence = f"At least {limits['commented_percent']:g}% need one. These have none:"
        raise CheckFailed(Failure(f"Too few docstrings and comments. {sentence}", listed(bare)))
    must_be_a_program(program)
