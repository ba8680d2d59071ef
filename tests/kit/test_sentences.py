"""What a program is told, where a likely sentence would be untrue of it.

The samples here take a search for a mend. The others are in each folder's told.tsv: see net.py.
"""

import pytest

from checking import all_that_is_told, checker, labelled
from labkit.checks.diffs import diff_of, line_in, shown_diff
from labkit.diagnosis.steps import FAILS, NOT_SEEN, WORKS, next_to_build
from labkit.labs.sudoku.conversation import Reply
from labkit.labs.sudoku.replies import is_ragged
from labkit.repair.slips import _close
from labkit.running.child.values import contents, show
from samples_three import TRY, plain

SOLVERS, PROGRAMS = labelled("solvers"), labelled("programs")


@pytest.fixture(scope="module")
def three():
    with checker("three-in-a-row", partial_credit=True) as function:
        yield function


@pytest.fixture(scope="module")
def sudoku():
    with checker("sudoku", partial_credit=True) as function:
        yield function


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "said", "unsaid"),
    [
        ("loop-never-steps-back", "+ top -= 1", "no backtracking search"),
        ("board-not-passed", "missing 1 required positional argument", "9 steps"),
        ("tests-the-other-result", "A change to the logic, at threeInARowSolver.py:68", "lost it"),
        ("never-leaves-a-row", "such as a row, by itself", "copy of your program"),
        ("loop-lacks-continue", "`continue` was added", "no backtracking search"),
        ("spliced-at-the-column", "` became `", "changed places"),
        ("equals-plus", "+ whites += 1", "steps"),
        ("one-count-for-both", "+ nb = nw = 0", "The copy has"),
        ("spaces-among-tabs", "A slip, at threeInARowSolver.py:41", "more lines"),
        ("throws-as-in-java", "+ raise RuleError", "throw:"),
        ("size-is-not-global", "+ global N", "range(N - 2) went"),
        ("leetcode-constructor", "is named _init_", "10 steps"),
        ("decorator-not-imported", "+ from contextlib import contextmanager", "11 steps"),
        ("enum-for-a-color", "at.col, color.value)", "9 steps"),
        ("accent-in-a-name", "a misspelled name", "cannot read"),
        ("bar-for-or", "`|` became `or`", "Failed at least once"),
        ("dots-for-keys", 'cell["row"], cell["col"]', "steps"),
        ("stack-never-popped", "+ history.pop()", "no backtracking search"),
        ("caret-for-a-power", "`^` became `**`", "k == n^2 was True"),
        ("made-with-new", "+ mySolver = PuzzleSolver(board)", "= new ="),
        ("tilde-for-not", "`~` became `not`", "in line was True"),
        ("round-brackets-for-an-index", "brackets were exchanged", "steps"),
        ("push-for-append", "+ lines.append(", "steps"),
        ("sum-without-abs", "+ if abs(sum(x))", "steps"),
        ("test-not-called", "+ if self.isSafe(", "steps"),
        ("gap-keeps-the-streak", "+ streak = 0", "became `break`"),
        ("whites-from-blues", "+ w = w + 1", "Partial credit"),
        ("zero-is-out-of-bounds", "r >= 0 and r < board.size and c >= 0", "Partial credit"),
        ("looks-round-the-edge", "p >= 1 and line[p-1]", "Partial credit"),
        ("step-on-the-wrong-index", "board.getCell(r+2, c)", "Partial credit"),
    ],
)
def test_a_solver_gets_the_right_mend_or_none(three, name, said, unsaid):
    text = all_that_is_told(*three(SOLVERS[name].folder))
    assert said in text and unsaid not in text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "said", "unsaid"),
    [
        ("no-solution-at-each-dead-end", "a good puzzle gets too", "passes every check"),
        ("options-without-self", "+ options = self.options(", "at most 60"),
        ("misspells-an-import", "Score: 90/100", "not yet shown to work"),
        ("top-without-self", "+ self.top = new_node", "a misspelled name"),
        ("module-with-a-capital", "+ from model import Table", "12 steps not"),
        ("front-stays", "Look inside call_next", "indented further"),
        ("replace-is-dropped", "+ self.text = self.text.replace(", "at most 60"),
        ("longer-array-dropped", "+ self.data = bigger", "steps"),
        ("path-from-argv", "made to ask for the path", "just as it was typed"),
        ("grid-is-not-global", "+ global grid", "There grid was None"),
        ("head-stays", "+ self.head = temp.next", "at most 60"),
        ("clashes-with-itself", "(i, j) != pos", "should have ended"),
        ("status-as-a-truth", "was not accepted", "had counted cells"),
        ("copy-lifts-the-cap", "Score: 70/100", "No mark is below 0"),
        ("first-candidate-only", "no backtracking search", "at most 60"),
        ("wasteful-validity-test", "+ for d in range(1, SIZE + 1):", "at most 60"),
        ("previous-never-moves", "+ previous = current", "at most 60"),
        ("pauses-at-the-solution", "printed the solution, but then said", "a prompt that"),
        ("returns-on-the-ifs-line", "Score: 74/100", "at most 60"),
        ("tally-of-the-class", "+ self.counts = [0] * 10", "Partial credit"),
        ("union-is-an-intersection", "`and` became `or`", "prompt"),
        ("module-never-imported", "+ from ring import RingQueue", "`__init__` became"),
        ("push-links-nothing", "Score: 74/100", "at most 60"),
        ("second-item-replaced", "Look inside agregar", "invalid: This sudoku"),
    ],
)
def test_a_program_gets_the_right_mend_or_none(sudoku, name, said, unsaid):
    text = all_that_is_told(*sudoku(PROGRAMS[name].folder))
    assert said in text and unsaid not in text


@pytest.mark.slow
def test_a_shallow_copy_of_the_board_is_the_board(three):
    search = plain().replace("findSolution(", "search(")
    entry = "\nimport copy\ndef findSolution(board):\n    return search(copy.copy(board))\n"
    assert three(search + entry)[1] == 100


@pytest.mark.slow
def test_a_step_that_a_finding_shows_broken_is_not_paid_in_full(three):
    result, _, _ = three(plain(("range(len(line) - 2)", "range(0, len(line) - 2, 2)")))
    assert result.findings and result.progress["rule three"] != WORKS


@pytest.mark.slow
def test_a_board_that_is_refused_only_once_it_is_full_must_be_left_as_it_was(three):
    gives_up = "        if nextEmpty(board) is None and cellOk(board, r, c):\n            1 / 0\n"
    search = plain((TRY, TRY + gives_up), ("findSolution", "search"))
    entry = """
def findSolution(board):
    try:
        return search(board)
    except ZeroDivisionError:
        return False
"""
    result, _, _ = three(search + entry)
    assert [one.check for one in result.outcomes if one.failure] == ["left_as_it_was"]


@pytest.mark.slow
def test_a_misspelled_name_in_an_import_is_one_slip(three):
    assert three(plain(("import BLUE,", "import BLEU,")))[1] == 90


def test_a_program_that_imports_a_package_is_told_what_it_may_import(sudoku):
    _, _, text = sudoku("import numpy\n\ninput('Path? ')\n")
    assert "may import the standard library and files of its own" in text


def test_a_name_is_no_misspelling_of_another_just_as_long():
    assert _close("Counter", ["validAt", "counter"]) == ["counter"]


@pytest.mark.slow
def test_a_missing_import_from_the_standard_library_is_one_slip(three):
    source = plain().replace("def findSolution(board):", "def findSolution(board):\n    Counter()")
    _, mark, feedback = three(source)
    assert mark == 90 and "+ from collections import Counter" in feedback


@pytest.mark.slow
def test_the_names_of_the_colors_in_quotes_cost_one_edit(three):
    source = plain().replace("(BLUE, WHITE)", '("BLUE", "WHITE")')
    assert source != plain() and three(source)[1] == 70


def test_no_cell_is_named_in_rows_of_different_lengths():
    rows = ["1 2 3 4 5 6 7 8 9"] * 9
    assert not is_ragged(Reply("\n".join(rows), None))
    assert is_ragged(Reply("\n".join(["17 2 3 4 5 6 7 8 9", *rows[1:]]), None))


def test_a_node_is_shown_with_its_own_item():
    class Link:
        def __init__(self, value, following):
            self.value, self.following = value, following

    class Chain:
        def __init__(self, length):
            self.head = self.tail = Link(5, None)
            for _ in range(length - 1):
                self.head = Link(1, self.head)

    assert show(Link(1, Link(2, None))) == "Link(1, 2)"
    assert [show(Chain(2)), show(Chain(30))] == ["Chain(1, 5)", "<Chain>"]  # and not by its tail


def test_a_ring_whose_two_ways_disagree_has_no_known_items():
    class Node:
        def __init__(self, item):
            self.item, self.before, self.after = item, None, None

    class Ring:
        def __init__(self, nodes):
            self.first = nodes[0]
            for node, following in zip(nodes, [*nodes[1:], nodes[0]], strict=True):
                node.after, following.before = following, node

    nodes = [Node(item) for item in (1, 2, 3, 4)]
    ring = Ring(nodes)
    assert sorted(contents(ring)) == ["1", "2", "3", "4"]
    nodes[1].after = nodes[3]
    assert contents(ring) is None


@pytest.mark.slow
def test_what_an_unsolvable_board_leaves_behind_fails_the_second_board(three):
    entry = """
failed = []
def findSolution(board):
    if failed or not search(board):
        failed.append(board)
    return not failed
"""
    result, _, _ = three(plain().replace("findSolution(", "search(") + entry)
    assert [one.check for one in result.outcomes if one.failure] == ["second_board"]


def test_a_second_change_has_its_line_in_the_students_file():
    original, copy = "a\nb\nc\n", "a\nnew\nb\nc\n"
    assert [line_in(original, copy, line) for line in (1, 3, 4)] == [1, 2, 3]


def test_a_line_that_moves_into_a_block_is_shown_with_its_neighbors():
    old, new = "n = 0\nwhile a:\n    b()\n", "while a:\n    n = 0\n    b()\n"
    assert "while a:" in shown_diff(diff_of("main.py", old, new))


def test_the_next_step_is_none_that_only_had_no_chance():
    states = {"reads": WORKS, "prints": NOT_SEEN, "validates": WORKS, "places": NOT_SEEN}
    assert next_to_build(states) == "places"
    assert next_to_build(states | {"validates": FAILS, "places": WORKS}) == "validates"
    assert next_to_build(states | {"fills": FAILS}) == "places"
    guessing = {"places": WORKS, "rule three": FAILS, "fills": WORKS, "backtracks": NOT_SEEN}
    assert next_to_build(guessing) == "backtracks"
    stuck = guessing | {"fills": NOT_SEEN}
    assert next_to_build(stuck) == "rule three"
    assert next_to_build(stuck | {"fills": FAILS, "judges": WORKS}) == "fills"


def test_two_changes_are_not_shown_as_neighbors():
    shown = shown_diff(diff_of("main.py", "a\nb\nc\nd\ne\n", "A\nb\nc\nd\nE\n"))
    assert shown.split() == ["-", "a", "+", "A", "...", "-", "e", "+", "E"]


def test_no_cell_is_named_in_a_grid_with_a_negative_number():
    assert is_ragged(Reply("\n".join(["-1 2 3 4 5 6 7 8 9"] * 9), None))
    assert not is_ragged(Reply("\n".join(["1-2-3-4-5-6-7-8-9"] * 9), None))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("search_if", "otherwise", "check"),
    [
        ("str(board).count('-') != 1", "True", "small_boards"),
        ("'BBBBBB' not in str(board)", "True", "wrong_full_boards"),
        ("'BBBBWWWW' not in str(board)", "True", "wrong_full_boards"),
        ("'-' not in str(board) or 'BBB' not in str(board)", "None", "booleans"),
    ],
)
def test_a_fault_that_shows_only_seldom_fails_its_check(three, search_if, otherwise, check):
    entry = (
        f"\ndef findSolution(board):\n    return search(board) if {search_if} else {otherwise}\n"
    )
    result, _, _ = three(plain().replace("findSolution(", "search(") + entry)
    assert check in [one.check for one in result.outcomes if one.failure]
