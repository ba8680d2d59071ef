"""What the checks, and the findings, make of model-written Sudoku programs."""

import pytest

from checking import checker, labelled
from labkit.labs.sudoku import obligations
from labkit.labs.sudoku.examiner import DOUBT
from samples_sudoku import MISTAKES, RIGHT, plain
from support import sampled

PROGRAMS = labelled("programs")
DEPARTURES = {
    "w17": obligations.WRONG_ORDER,
    "w19": obligations.NOT_RECURSIVE,
    "w20": obligations.NO_CANDIDATE,
    "fw24": obligations.SEVERAL_CELLS,
}


@pytest.fixture(scope="module")
def check():
    with checker("sudoku") as function:
        yield function


def failed(result):
    return [outcome.check for outcome in result.outcomes if not outcome.passed]


@pytest.mark.parametrize("name", sampled(RIGHT))
def test_a_right_program_gets_100_and_no_finding(check, name):
    result, score, feedback = check(RIGHT[name])
    assert (score, result.status, result.flags, result.findings) == (100, "graded", [], [])
    assert "passes every check" in feedback


@pytest.mark.parametrize("name", sampled(MISTAKES))
def test_a_mistaken_program_loses_points_and_is_told_why(check, name):
    source, words = MISTAKES[name]
    result, score, feedback = check(source)
    assert score < 100
    assert words in (" ".join(result.findings[0].evidence) if result.findings else feedback)


@pytest.mark.parametrize("name", sampled(DEPARTURES))
def test_a_working_search_that_is_not_the_labs_loses_no_other_check_of_its_runs(check, name):
    result, _, _ = check(PROGRAMS[name].folder)
    design = ["containers", "classes", "comments"] if DEPARTURES[name] == "not-recursive" else []
    assert failed(result) == ["searches", *design]
    assert result.findings[0].id == DEPARTURES[name]
    assert result.findings[0].function in PROGRAMS[name].functions


def test_a_search_that_cannot_be_watched_loses_nothing_and_the_instructor_is_told(check):
    scrambled = """\
class Cells:
    '''81 digits in one number, which shows none of them.'''

    def __init__(self, values):
        '''Pack.'''
        self.code = sum(value * 101 ** (80 - i * 7 % 81) for i, value in enumerate(values))
        self.count = len(values)

    def __getitem__(self, i):
        '''Unpack.'''
        if isinstance(i, slice):
            return [self[k] for k in range(81)[i]]
        return self.code // POWERS[80 - range(81)[i] * 7 % 81] % 101

    def __setitem__(self, i, value):
        '''Change.'''
        self.code += (value - self[i]) * POWERS[80 - i * 7 % 81]

    def index(self, value):
        '''Find.'''
        return next(i for i in range(81) if self[i] == value)


POWERS = [101**i for i in range(81)]
"""
    words = "[int(word) for word in file.read().split()]"
    result, score, _ = check(scrambled + plain((words, f"Cells({words})")))
    assert (score, result.flags) == (100, [DOUBT])


@pytest.mark.parametrize("name", ["leaves-guesses", "no-backtracking", "hangs-on-hard-puzzles"])
@pytest.mark.slow
def test_a_fault_in_the_search_does_not_cost_the_dialogue(check, name):
    assert failed(check(MISTAKES[name][0])[0]) == ["searches", "no_solution"]


def test_a_single_class_fails_the_lab_although_it_works(check):
    result, score, _ = check(MISTAKES["one-class"][0])
    assert (score, failed(result), result.fails_lab) == (50, ["classes"], True)


def test_a_comment_between_banners_counts(check):
    banner = "#" * 30
    source = MISTAKES["no-comments"][0]
    for name in ("class Grid", "class Search", "class Talk"):
        source = source.replace(name, f"{banner}\n# What it is for.\n{banner}\n\n{name}")
    assert "3 of 7 have" in check(source)[2]


def test_a_program_that_crashes_on_import_does_not_load(check):
    result, score, feedback = check(plain(("class Grid:", "import numpyy\n\n\nclass Grid:")))
    assert (score, result.status) == (0, "does not load")
    assert "main.py:1" in feedback
