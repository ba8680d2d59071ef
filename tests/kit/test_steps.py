"""The steps and the cap, on programs whose steps are known, and what the student is told."""

from contextlib import closing, suppress
from dataclasses import replace

import pytest

import samples_sudoku
from checking import checker, labelled
from labkit.checks.arithmetic import arithmetic
from labkit.checks.cases import PRACTICE, make_case_set
from labkit.checks.grading import Grading
from labkit.checks.report import Places, feedback
from labkit.checks.results import CheckFailed, Failure, Outcome, Result
from labkit.course.table import read_table
from labkit.diagnosis import steps
from labkit.diagnosis.judgment import Judgment
from labkit.diagnosis.recursion import recursions
from labkit.diagnosis.tree import SearchTree
from labkit.lab import find_lab
from labkit.labs.sudoku.design import has_no_dialogue
from labkit.running.outline import outline_of
from labkit.running.submission import Submission
from labkit.running.trace import Ending, Trace
from samples_three import MISTAKES, plain
from support import sampled

SOLVERS, PROGRAMS = labelled("solvers"), labelled("programs")
NO_MENDS = {"partial_credit": True, "slip": 100, "edit": 100}
PAINTER = """\
def findSolution(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == "-":
                board.setCell(r, c, "BW"[(r + c) % 2])
    return True
"""
FIRST_STEP = '''\
class Grid:
    """The puzzle."""

    def __init__(self, path):
        with open(path) as file:
            self.text = file.read()

    def show(self):
        """Print it."""
        for line in self.text.splitlines():
            print(line)


Grid(input("Path: ")).show()
'''


@pytest.fixture(scope="module")
def three():
    with checker("three-in-a-row", **NO_MENDS) as function:
        yield function


@pytest.fixture(scope="module")
def sudoku():
    with checker("sudoku", **NO_MENDS) as function:
        yield function


def having(result, state):
    return {step for step, seen in result.progress.items() if seen == state}


@pytest.mark.parametrize(
    ("mistake", "failing"),
    [
        ("leaves-guesses", {"undoes"}),
        ("no-final-check", {"judges"}),
        ("returns-none", {"fails"}),
        ("no-count-rule", {"rule count"}),
    ],
)
def test_one_mistake_fails_its_own_steps_alone(three, mistake, failing):
    result, _, _ = three(MISTAKES[mistake][0])
    assert having(result, steps.FAILS) == failing
    assert {"places", "keeps", "rule three", "backtracks"} <= having(result, steps.WORKS)


def test_what_only_a_trial_shows_earns_credit_but_is_not_told_as_done(three):
    result, _, text = three(SOLVERS["t24"].folder)
    assert "succeeds" not in having(result, steps.WORKS)
    assert "What works" not in text
    result, _, _ = three(MISTAKES["too-strict"][0])
    assert {"keeps", "fills"} <= having(result, steps.HIDDEN)


def test_a_program_that_always_crashes_is_seen_to_do_next_to_nothing(three):
    result, _, _ = three(SOLVERS["t43"].folder)
    assert having(result, steps.WORKS) <= {"places"}


@pytest.mark.parametrize("name", ["t38", "t41"])
@pytest.mark.slow
def test_guessing_or_deducing_is_no_search_and_scores_below_any_backtracker(three, name):
    result, mark, text = three(SOLVERS[name].folder)
    assert result.search == steps.NO_SEARCH and "backtracks" not in having(result, steps.WORKS)
    assert mark <= 30 < three(SOLVERS["t25"].folder)[1]
    assert "no backtracking search" in text and text.count("Next to build") == 1


def recursion_of(body):
    source = f"def f(n):\n    if n > 9:\n        return True\n    {body}\n"
    found = recursions(Submission({"a.py": source.encode()}, "a.py"), "f")
    return found[0] if found else None


LOOP = "for step in (1, 2):\n        "


@pytest.mark.parametrize(
    ("body", "could_go_back", "could_try_another_value", "has_an_undo"),
    [
        ("return f(n + 1)", False, False, False),
        ("f(n + 1)", False, False, False),
        ("return f(n + 1) and f(n + 2)", False, False, False),
        (LOOP + "f(n + step)\n        break\n    print(n)", False, False, False),
        ("found = f(n + 1)", True, False, False),
        ("f(n + 1)\n    n -= 1", True, False, True),
        (LOOP + "return f(n + step)", True, False, False),
        ("return f(n + 1) or f(n + 2)", True, True, False),
        ("return any(f(n + step) for step in (1, 2))", True, True, False),
        (LOOP + "f(n + step)\n        n -= 1", True, True, True),
        (LOOP + "new = n.copy()\n        if f(new):\n            return True", True, True, True),
    ],
)
def test_what_a_recursion_is_written_to_do(
    body, could_go_back, could_try_another_value, has_an_undo
):
    found = recursion_of(body)
    assert found.could_go_back is could_go_back
    assert found.could_try_another_value is could_try_another_value
    assert found.has_an_undo is has_an_undo


@pytest.mark.parametrize(
    "body", ["with open(n) as file:\n        return file.f() or 0", "return n.f"]
)
def test_reading_a_file_or_an_attribute_of_the_same_name_is_no_recursion(body):
    assert recursion_of(body) is None


def test_a_parameter_is_no_call_of_a_function_with_its_name():
    source = b"def start(): fill(1)\ndef fill(start): return start\n"
    outline = outline_of(Submission({"a.py": source}, "a.py"))
    assert not any(map(outline.may_recurse, outline.definitions))


def test_a_method_named_print_does_not_recurse_by_printing():
    source = b"class A:\n  def print(self): print(1)\n  def all(self): self.next.all()\n"
    outline = outline_of(Submission({"a.py": source}, "a.py"))
    assert [one.name for one in outline.definitions if outline.may_recurse(one)] == ["A.all"]


@pytest.mark.parametrize(
    ("name", "search"),
    sampled(
        [
            ("same-color-again", steps.SHORT_LOOP),
            ("back-one-cell", steps.NO_SEARCH),
            ("forward-only", steps.NO_SEARCH),
            ("rows-as-strings", steps.PIECE_BY_PIECE),
            ("row-by-row", steps.PIECE_BY_PIECE),
            ("w09", steps.BACKTRACKS),
            ("tests-are-stubs", steps.STUB_FOR_A_TEST),
            ("balances-rows", steps.NO_SEARCH),
        ],
        every=4,
    ),
)
def test_what_only_looks_like_backtracking_scores_below_it(three, name, search):
    result, mark, _ = three(SOLVERS[name].folder)
    assert result.search == search
    assert (mark > 50) == (search == steps.BACKTRACKS)


def test_a_program_that_keeps_no_rule_gets_no_credit_for_a_lucky_board(three):
    result, mark, text = three(PAINTER)
    assert having(result, steps.WORKS) == {"places", "fills", "ends"} and mark < 20
    assert "backtracking. Put a color that fits" in " ".join(text.split())


COUNTS_THROUGH_COLORINGS = """
from itertools import product

def findSolution(board):
    size = board.size
    cells = [cell for cell in product(range(size), repeat=2) if not board.isGiven(*cell)]
    for colors in product("BW", repeat=len(cells)):
        for cell, color in zip(cells, colors):
            board.setCell(*cell, color)
        lines = [read(n) for read in (board.getRow, board.getColumn) for n in range(size)]
        if all(2 * l.count("B") == size and "BBB" not in l and "WWW" not in l for l in lines):
            return True
        for cell in cells:
            board.setCell(*cell, "-")
    return False
"""


def test_a_run_that_was_cut_off_does_not_show_that_a_color_is_never_tried(three):
    result, _, _ = three(COUNTS_THROUGH_COLORINGS)
    assert (result.search, result.progress["backtracks"]) == (steps.NO_SEARCH, steps.NOT_SEEN)


def test_one_mistake_that_breaks_several_steps_is_charged_once(three):
    result, _, _ = three(plain(("def findSolution(board):", "def findSolution(board):\n    search(board)\n\n\ndef search(board):"), ("and findSolution", "and search")))  # fmt: skip
    assert len(having(result, steps.FAILS)) == 1 < len(having(result, steps.NOT_SEEN))


def test_a_run_that_is_cut_short_on_a_full_grid_has_reported_no_solution():
    trace = Trace(["BW", "--"], ["BW", "WB"], True, [(2, "W"), (3, "B")], "True", truthy=True)
    rules = find_lab("three-in-a-row").rules(2)
    (succeeds,) = [step for step in steps.search_steps(rules) if step.id == "succeeds"]
    runs = [trace, replace(trace, ending=Ending("steps"))]
    states = [succeeds.state([Judgment(SearchTree(run, rules))]) for run in runs]
    assert states == [steps.WORKS, steps.NOT_SEEN]


@pytest.mark.parametrize(
    ("progress", "search", "share"),
    [
        ({"places": "works"}, steps.BACKTRACKS, 0.75),
        (
            {"reads": "works", "validates": "fails", "places": "not seen"},
            steps.NEVER_GOES_BACK,
            0.75,
        ),
        ({"places": "works"}, steps.NO_UNDO, 0.3),
        ({"reads": "not seen", "places": "not seen"}, steps.NOT_RUN, 0.3),
        ({"places": "not seen"}, steps.UNSEEN_SEARCH, 0.5),
        ({"places": "works", "ends": "fails"}, steps.NO_SEARCH, 0.3),
        ({"places": "works", "ends": "works"}, steps.NO_SEARCH, 0),
        ({"reads": "not seen", "places": "not seen"}, steps.UNSEEN_SEARCH, 0),
    ],
)
def test_a_step_that_is_not_seen_earns_what_the_lab_text_says(progress, search, share):
    assert Result("sudoku", progress=progress, search=search).unseen_share() == share


def test_a_right_search_of_a_copy_fails_one_step(three):
    result, mark, _ = three(SOLVERS["copy-in-a-list"].folder)
    assert (having(result, steps.FAILS), having(result, steps.NOT_SEEN)) == ({"fills"}, set())
    assert 55 < mark < 65


def test_the_stretch_goal_waits_for_the_other_checks_unless_it_gets_points(three):
    result, _, _ = three(MISTAKES["returns-none"][0])
    table = replace(read_table("three-in-a-row"), **NO_MENDS)
    assert [one.check for one in result.outcomes if one.is_put_off] == ["stretch_goal"]
    assert not result.needs_rerun(table)
    assert result.needs_rerun(replace(table, points=table.points | {"stretch_goal": 5}))


@pytest.mark.parametrize(
    ("edit", "check"),
    [
        (("                continue\n", '                grid = Grid(input("Path: "))\n'), "asks_again"),
        (("                continue\n", "                self.run()\n"), "continues"),
    ],
    ids=["asks once more", "goes on after a restart"],
)  # fmt: skip
def test_the_dialogue_is_tried_after_bad_puzzles_too(sudoku, edit, check):
    result, _, _ = sudoku(samples_sudoku.plain(edit))
    assert [one.check for one in result.outcomes if one.failure] == [check]


@pytest.mark.parametrize(
    ("source", "is_only_one"),
    [
        ("path = input('Path: ')", True),
        ("path = input('Path: ')\ngo_on = input('More? ')", False),
        ("def ask(question):\n    return input(question)", False),
        ("def ask(question):\n    print(question)\n    return input('> ')", False),
        ("import sys\npath = input('Path: ')\ngo_on = sys.stdin.readline()", False),
    ],
)
def test_what_counts_as_only_one_question(source, is_only_one):
    assert has_no_dialogue(Submission({"a.py": source.encode()}, "a.py")) == is_only_one


def test_a_broken_search_with_no_dialogue_has_half_of_its_design_beside_its_steps(sudoku):
    one_question = ('input("Continue? ").lower() not in ("y", "yes")', "True")
    crash = ("self.cells[j] == digit", "self.cells[j] == digit[0]")
    table = replace(read_table("sudoku"), **NO_MENDS)
    whole, unfinished = (
        sudoku(samples_sudoku.plain(crash, *more))[0] for more in ([], [one_question])
    )
    assert whole.figures(table)["steps"] - unfinished.figures(table)["steps"] == 20


def test_a_first_step_in_sudoku_gets_one_next_step(sudoku):
    result, _, text = sudoku(FIRST_STEP)
    assert having(result, steps.WORKS) == {"reads", "prints", "ends"}
    assert (
        "Next to build, or to mend (not yet seen to work): code that tells a puzzle with a repeat"
        in text
    )
    assert "fails the lab" not in text and len(text.splitlines()) <= 40


@pytest.mark.slow
def test_sudoku_marks_come_in_the_order_of_the_work(sudoku):
    parts, no_search, one_mistake = (
        sudoku(PROGRAMS[name].folder)[1] for name in ("v33", "v31", "v15")
    )
    never_back = sudoku(samples_sudoku.MISTAKES["no-backtracking"][0])[1]
    assert 0 < parts < no_search < one_mistake
    assert never_back <= 65 < sudoku(samples_sudoku.MISTAKES["leaves-guesses"][0])[1]


@pytest.mark.slow
def test_the_checks_type_y_and_yes_and_leave_a_cell_open_in_each_column(sudoku):
    failed = [one.check for one in sudoku(PROGRAMS["w26"].folder)[0].outcomes if one.failure]
    assert failed == ["continues"]
    assert not sudoku(PROGRAMS["v30"].folder)[0].outcomes[0].passed


def result_failing(*checks):
    table = read_table("three-in-a-row")
    outcomes = [Outcome(check, check.title(), check not in checks) for check in table.points]
    for outcome in outcomes:
        outcome.failure = None if outcome.passed else Failure("It is wrong.")
    return Result("three-in-a-row", outcomes=outcomes), table


def test_the_arithmetic_leaves_out_what_passed_and_adds_up():
    result, table = result_failing("booleans", "prunes")
    assert [(row.words, row.points) for row in arithmetic(result, table)] == [
        ("All 14 checks", 100),
        ("Failed: Booleans", -4),
        ("Failed: Prunes", -8),
    ]
    assert feedback(result, table, Places()).endswith("\nScore: 88/100")


def test_the_cap_is_a_row_and_a_key_turns_it_off():
    result, table = result_failing("backtracks")
    result.search = steps.NO_SEARCH
    assert arithmetic(result, table)[-1] == (
        "A program with no backtracking search gets at most 30",
        -60,
        (),
    )
    assert result.score(replace(table, no_search=100)) == 90
    assert result.score(replace(table, partial_credit=False)) == 90


def test_a_sudoku_search_that_is_a_loop_stays_below_the_steps(sudoku):
    result, mark, text = sudoku(labelled("programs")["w19"].folder)
    assert (result.search, result.design_points(read_table("sudoku")), mark) == (
        "not recursive",
        20,
        60,
    )
    assert "worth half at most until it backtracks by recursion" in text
    result.outcomes = [replace(one, passed=True, failure=None) for one in result.outcomes]
    assert arithmetic(result, read_table("sudoku"))[-1] == (
        "A search that is not recursive gets at most 60",
        -40,
        (),
    )


@pytest.mark.parametrize(("name", "is_waited_for"), [("w07", False), ("u41", True), ("u22", True)])
def test_a_sudoku_run_gets_less_time_only_once_the_search_has_failed(name, is_waited_for):
    """They run away; refuse every puzzle; and work, in another order than the lab's."""
    table, cases = read_table("sudoku"), make_case_set("sudoku", "1")
    grading = Grading("sudoku", PROGRAMS[name].folder, table, lambda: cases, None)
    program, sandbox, allowed = grading.examiner, grading.runner.sandbox, []
    with closing(grading.runner):
        with suppress(CheckFailed):
            program.must_search_as_specified()
        run = sandbox.run
        sandbox.run = lambda files, job, limits: (
            allowed.append(limits.seconds) or run(files, job, limits)
        )
        program.type(cases.groups["row"][0])
    assert allowed[-1] == table.limits["seconds" if is_waited_for else "seconds_after_a_hang"]


@pytest.mark.slow
def test_one_bad_puzzle_does_not_earn_the_points_for_those_that_follow_it(sudoku):
    blind_to_the_last_cell = ("enumerate(self.cells):", "enumerate(self.cells[:80]):")
    never_forgets = ("if not grid.is_valid():", "if (bad := bad or not grid.is_valid()):")
    start = ("        while True:", "        bad = False\n        while True:")
    result, _, _ = sudoku(samples_sudoku.plain(blind_to_the_last_cell, never_forgets, start))
    failed = {outcome.check for outcome in result.outcomes if outcome.failure}
    assert "above_nine" in failed and "repeat_in_row" not in failed


@pytest.mark.parametrize(
    ("search", "told", "lost"),
    [
        (steps.PIECE_BY_PIECE, "each piece by itself", 60),
        (steps.NO_UNDO, "An unfinished search", 30),
        (steps.NEVER_GOES_BACK, "not seen to undo a dead end", 30),
    ],
)
def test_a_cap_names_the_kind_of_search_that_it_is_for(search, told, lost):
    result, table = result_failing("backtracks")
    words, points, _ = arithmetic(replace(result, search=search), table)[-1]
    assert told in words and points == -lost


@pytest.mark.parametrize(
    ("name", "untrue"),
    [("down-the-diagonal", "    Fills every cell"), ("deduces-for-ever", "changes board")],
)
def test_a_solver_with_no_search_is_told_only_what_its_runs_show(three, name, untrue):
    _, _, text = three(SOLVERS[name].folder)
    assert "Puts a color in an empty cell" in text and untrue not in text


def test_in_practice_a_solver_that_was_stopped_gets_fewer_placements_on_later_boards():
    lab, stopped_at = "three-in-a-row", {}
    for seed in (PRACTICE, "1"):
        cases = replace(make_case_set(lab, "1"), seed=seed)
        grading = Grading(lab, SOLVERS["w07"].folder, read_table(lab), lambda c=cases: c, None)
        with closing(grading.runner):
            boards = [cases.groups["blank_six"][0], cases.groups["large"][-1]]
            runs = [grading.examiner.run([board])[0][1] for board in boards]
        stopped_at[seed] = [run.placements - 1 for run in runs]
    assert stopped_at["1"] == [10_000, 10_000]
    assert stopped_at[PRACTICE][0] == 10_000 and 1000 <= stopped_at[PRACTICE][1] <= 1600


def test_fewer_placements_in_practice_do_not_make_a_solver_seem_to_keep_state():
    lab, folder = "three-in-a-row", SOLVERS["column-of-the-row"].folder
    cases = make_case_set(lab, PRACTICE)
    grading = Grading(lab, folder, read_table(lab), lambda: cases, None)
    with closing(grading.runner):
        solver, slow = grading.examiner, cases.groups["small"][2]
        (alone,) = solver.must_answer([slow])
        _, stopped = solver.run(cases.groups["large"])[-1]
        ((_, in_turn),) = solver.run([slow], fresh=False)
    assert stopped.ending.kind == "placements" and alone.placements > 1000
    assert in_turn.writes == alone.writes


@pytest.mark.slow
def test_boards_on_which_it_is_stopped_are_told_once(three):
    _, _, text = three(SOLVERS["stopped-on-many"].folder)
    assert text.count("too many placements") == 1
