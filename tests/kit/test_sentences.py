"""What a program is told, where a likely sentence would be untrue of it."""

import pytest

from checking import checker, labelled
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


def in_one_line(feedback):
    return " ".join(feedback.split())


def told(check, sample):
    result, _, feedback = check(sample.folder)
    return " ".join([*(" ".join(one.evidence) for one in result.findings), in_one_line(feedback)])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "said", "unsaid"),
    [
        ("skips-line-zero", "range(1, board.size) went from 1 to 7", "row 0, column 1."),
        ("flips-at-random", "It went back to row", "led nowhere"),
        ("tests-are-stubs", "does no work yet", "at 1.48 off"),
        ("stops-one-early", "k == len(holes) - 1 was True", "ran to its end"),
        ("same-cell-again", "threeInARowSolver.py:24 called solveFrom", "was chosen at"),
        ("loop-never-steps-back", "+ top -= 1", "no backtracking search"),
        ("board-not-passed", "missing 1 required positional argument", "9 steps"),
        ("row-by-row", "No test of column", "last look"),
        ("solves-and-only-prints", "with no return", "gave up"),
        ("tests-the-other-result", "A change to the logic, at threeInARowSolver.py:68", "lost it"),
        ("never-leaves-a-row", "such as a row, by itself", "copy of your program"),
        ("loop-crashes-at-once", "Your program crashed", "no backtracking search"),
        ("loop-lacks-continue", "`continue` was added", "no backtracking search"),
        ("limit-of-a-streak", "with streak = 3", "with streak = 2"),
        ("pops-the-oldest", "not seen to go back over two cells", "no backtracking search"),
        ("spliced-at-the-column", "one name or value became another", "changed places"),
        ("equals-plus", "+ whites += 1", "steps"),
        ("colors-take-turns", "no backtracking search", "at 1.48 off"),
        ("only-the-rarer-color", "returned its result at once", "It went back to"),
        ("search-not-called", "is a function", "no backtracking search"),
        ("other-color-in-an-else", "no backtracking search", "at 1.48 off"),
        ("one-list-of-colors", "not seen to go back over two cells", "read column 2"),
        ("full-test-for-viable", "gave up", "by itself"),
        ("crashes-with-it-left", "Later it crashed at line 35", "had not taken that back"),
        ("writes-over-givens", "would change a given", "changes no given"),
        ("one-count-for-both", "+ nb = nw = 0", "The copy has"),
        ("loop-slices-two", "with piece = 'BB'", "place to start"),
        ("loop-finds-from-one", 'line.find("BBB") = 0', "place to start"),
        ("passes-a-fault-on", "threeInARowSolver.py:37 gave that", "violates('WWBBWW')"),
        ("tried-is-not-reset", "but did not build on it", "ran for an empty cell"),
        ("runs-of-three-allowed", "with longest_run(buf) = 3", "run > best"),
        ("loop-breaks-out", "at 1.48 off", "no backtracking search"),
        ("slice-against-a-list", "A string never equals a list", "place to start"),
        ("spaces-among-tabs", "A slip, at threeInARowSolver.py:41", "more lines"),
        ("throws-as-in-java", "+ raise RuleError", "throw:"),
        ("exits-from-a-text", "was stopped before it answered", "no backtracking search"),
        ("loop-gets-no-chance", "counts as unfinished", "no backtracking search"),
        ("size-is-not-global", "+ global N", "range(N - 2) went"),
        ("success-is-swallowed", "the except at threeInARowSolver.py:38 hid it", "place to start"),
        ("leetcode-constructor", "is named _init_", "10 steps"),
        ("rebinds-its-parameter", "sets the parameter out", "called findSolution(board) again"),
        ("status-codes", "s[i] == s[i + 2] was True", "== OK was False"),
        ("returns-after-one-line", "left the loop early", "len(self.rules)"),
        ("loop-steps-back", "when threeInARowSolver.py:52 ran", "returned False"),
        ("stubs-give-a-code", "does no work yet", "at 1.48 off"),
        ("lines-in-a-list", 's.find("BBB") = 0', 's.find("BBB") = -1'),
        ("calls-the-class", "Board is the class itself", "place to start"),
        ("decorator-not-imported", "+ from contextlib import contextmanager", "11 steps"),
        ("enum-for-a-color", "at.col, color.value)", "9 steps"),
        ("product-lacks-repeat", "at 1.48 off each", "at 2.95 off"),
        ("runs-past-a-yield", "gave <Board>", "returned <Board>"),
        ("accent-in-a-name", "a misspelled name", "cannot read"),
        ("returns-either-color", "no backtracking search", "at 1.48 off"),
        ("init-with-one-underscore", "is named _init_", "place to start"),
        ("bar-for-or", "`|` became `or`", "Failed at least once"),
        ("sum-of-faults", "line_fails('---B') returned True", "= False"),
        ("dots-for-keys", 'cell["row"], cell["col"]', "steps"),
        ("pattern-of-any-three", "hasTriple('WWBB')", "<lambda>"),
        ("stack-never-popped", "+ history.pop()", "no backtracking search"),
        ("caret-for-a-power", "`^` became `**`", "k == n^2 was True"),
        ("made-with-new", "+ mySolver = PuzzleSolver(board)", "= new ="),
        ("tilde-for-not", "`~` became `not`", "in line was True"),
        ("verdict-unpacked", "returned 1", "a tuple"),
        ("sum-without-abs", "+ if abs(sum(x))", "steps"),
        ("test-not-called", "+ if self.isSafe(", "steps"),
        ("pretends-in-a-list", "was made at threeInARowSolver.py:16", "count(WHITE)"),
    ],
)
def test_a_solver_is_told_only_what_is_so(three, name, said, unsaid):
    text = told(three, SOLVERS[name])
    assert said in text and unsaid not in text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "said", "unsaid"),
    [
        ("no-question-after-failure", "did not ask whether to continue", "read another puzzle"),
        ("path-asked-once", """'Y'. Then it asked "Play again?""", "Then it ended"),
        ("zero-for-a-text", "the open cells had held '0'", "failed guess"),
        ("digits-stop-at-two", "took only 9, 8, 7, 6, 5, 4, 3 and 2", "main.py:29"),
        ("pop-keeps-it", "and just the same after it", "became open"),
        ("guesses-whole-grids", "no backtracking search", "Tells a puzzle with a repeat"),
        ("digit-inserted", "but this puzzle has one", "placed nothing"),
        ("pop-returns-nothing", "It wrote None to", "was still open"),
        ("reads-a-fixed-file", "The path that it opens", "whose path was typed"),
        ("links-a-local-name", "Look inside add, at chain.py:25", "chain.py:20"),
        ("verify-not-called", "Before discard(1)", "is a function"),
        ("solves-another-board", "No cell had changed in the grid that it had read", "gave up"),
        ("delete-sets-the-flag", "Before delete(1)", "was taken back, but"),
        ("crashes-as-it-reads", "Once it runs to its end", "reads that file"),
        ("rows-check-themselves", "no backtracking search", "gave up"),
        ("writes-every-candidate", "It placed 9 in row 2", "was not accepted"),
        ("no-solution-at-each-dead-end", "a good puzzle gets too", "passes every check"),
        ("options-without-self", "+ options = self.options(", "at most 60"),
        ("misspells-an-import", "Score: 90/100", "not yet seen to work"),
        ("restarts-by-recursion", "no backtracking search", "RecursionError"),
        ("restarts-by-recursion", "but this puzzle has one", "placed nothing"),
        ("blank-not-called", "is a function", "no backtracking search"),
        ("queue-never-counts-down", "dequeue() did not count", "But dequeue() gave 8"),
        ("put-only-if-there", "row 1 holds 1 twice", "No test of row"),
        ("board-kept-after-invalid", 'It said "invalid", but this', "Continues on Y"),
        ("next-for-nxt", "sets the attribute next", "Inside dequeue"),
        ("back-never-moves", "held 1 and 5, and after it 1 and 8", "returned False"),
        ("add-links-nothing", "Look inside add", "There cur was None"),
        ("stub-before-placing", "does no work yet", "at 0.52 off"),
        ("drops-the-second-try", "the result of self.ask() is not stored", "left it changed"),
        ("keeps-the-last-open", "That cell was chosen at main.py:113", "remaining("),
        ("top-without-self", "+ self.top = new_node", "a misspelled name"),
        ("remembers-the-last", "no backtracking search", "after it 1 and 2"),
        ("tree-of-one-level", "In the grid that it printed", "became open"),
        ("undo-keeps-the-marks", "after main.py:69 the effect", "main.py:24"),
        ("only-single-candidates", "solve never called itself", "full never"),
        ("scans-past-the-end", "There idx was 81", "place to start"),
        ("wipes-the-givens", "did not finish in its time", "At main.py"),
        ("writes-the-difference", "It wrote 17 to", "became open"),
        ("module-with-a-capital", "+ from model import Table", "12 steps that"),
        ("front-stays", "Look inside call_next", "indented further"),
        ("returns-the-first-copy", "call at main.py:100 failed", "became open"),
        ("pointer-swings", "Tells a puzzle with a repeat", "code that tells"),
        ("prints-eight-rows", "72 digits in 8 lines", "It printed the puzzle"),
        ("replace-is-dropped", "+ self.text = self.text.replace(", "at most 60"),
        ("hash-table-is-right", "took only 1, 2, 3, 4, 5, 6, 7 and 8", "the one item -1"),
        ("hash-does-not-probe", "was in the MySet", "the one item -1"),
        ("list-of-ones", "already held the digit 1", "Look inside append"),
        ("guesses-in-copies", "but this puzzle has one", "placed nothing"),
        ("asks-in-each-constructor", "no backtracking search", "called a good puzzle"),
        ("prints-one-line", "Look at the print at main.py:71", "Before addItem(4)"),
        ("solves-a-blank-board", "no backtracking search", "placed nothing"),
        ("complement-is-itself", "already held the digit 1", "No test of box"),
        ("longer-array-dropped", "+ self.data = bigger", "steps"),
        ("constructor-as-in-java", "is named MyArrayList", "place to start"),
        ("caret-for-a-bit", "^ is exclusive or", "puzzle.txt"),
        ("solve-without-self", "> 35", "Look inside contains"),
        ("limit-is-ten", "with d = 10 and", "d = 5"),
        (
            "new-state-is-dropped",
            "the result of st.put(i, ch) is not stored",
            "called go(st) again",
        ),
        ("second-path-unused", "did not go on to read another", "did not go back to ask"),
        ("path-from-argv", "made to ask for the path", "just as it was typed"),
        ("no-class-no-search", "no class at work yet", "cut to half"),
        ("true-for-one-row", "but this puzzle has one", "reported success"),
        ("push-is-empty", "Look inside push", "Look inside peers"),
        ("walks-by-an-index", "within the loop at main.py:41", "place to start"),
        ("subtracts-sets", "works out one set from another", "passes every check"),
        ("grid-is-not-global", "+ global grid", "There grid was None"),
        ("head-stays", "+ self.head = temp.next", "at most 60"),
        ("fifty-as-a-text", "let a bad puzzle pass", "Your program crashed"),
        ("clashes-with-itself", "(i, j) != pos", "should have ended"),
        ("status-as-a-truth", "was not accepted", "reported success"),
        ("zero-in-a-hash-table", "never called itself", "Look inside add"),
        ("prints-at-each-end", "passes none of its three checks", "nothing used that"),
        ("copy-lifts-the-cap", "Score: 70/100", "No mark is below 0"),
        ("gaps-listed-beforehand", "was still open", "did not read"),
        ("first-candidate-only", "no backtracking search", "at most 60"),
        ("ten-in-the-tally", "The puzzle has a 10", "place to start"),
    ],
)
def test_a_program_is_told_only_what_is_so(sudoku, name, said, unsaid):
    text = told(sudoku, PROGRAMS[name])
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
