"""Mending: which changes are found and turned down, what they cost, and how they are shown."""

from contextlib import closing
from dataclasses import replace

import pytest

import samples_sudoku
from checking import checker, labelled
from labkit.checks import session
from labkit.checks.cases import make_case_set
from labkit.checks.diffs import diff_of, shown_diff
from labkit.checks.gradescope import gradescope_results
from labkit.checks.grading import Grading
from labkit.course.in_use import using
from labkit.course.table import read_table
from labkit.diagnosis.steps import NOT_SEEN
from labkit.gradebook.worker import Checkers
from labkit.handouts.start import examples
from labkit.lab import find_lab
from labkit.repair import counting
from labkit.repair.edits import edits
from labkit.repair.grafting import Stock
from labkit.repair.names import Names
from labkit.repair.search import guide_to
from labkit.repair.slips import Slips
from labkit.repair.source import Patch, Rewrite, Source
from labkit.repair.syntax import readings
from labkit.repair.titles import title
from labkit.repair.trials import Trials
from labkit.running import process
from labkit.running.submission import Submission
from labkit.running.trace import Ending
from samples_three import MISTAKES, PLAIN, RESET, TRY, plain
from support import ROOT, labkit, run, sampled, write

SOLVER = "threeInARowSolver.py"
NO_COLON = ("def boardOk(board):", "def boardOk(board)")
TOO_STRICT = ("count(BLUE) >", "count(BLUE) >=")
NO_UNDO = (TRY + RESET, TRY)
NO_FINAL_CHECK = ("return boardOk(board)", "return True")


@pytest.fixture(scope="module")
def three():
    with checker("three-in-a-row", partial_credit=True) as function:
        yield function


@pytest.fixture(scope="module")
def sudoku():
    with checker("sudoku", partial_credit=True) as function:
        yield function


@pytest.mark.parametrize(
    ("source", "score", "told"),
    sampled(
        [
            (plain(NO_COLON, TOO_STRICT), 60, "`>=` became `>`"),
            (plain(("    r, c = cell", "     r, c = cell")), 90, "a line was indented less"),
            (plain(("cell = nextEmpty(", "cell = nextEmty(")), 90, "+     cell = nextEmpty(board)"),
            (plain(("findSolution", "find_solution")), 90, "+ def findSolution(board):"),
            ("import numpyy\n" + PLAIN, 90, "- import numpyy"),
            (PLAIN + "input()\n", 90, "- input()"),
            (plain(("def findSolution(board)", "def findSolution(board, n)")), 90, "`=0` was"),
            (MISTAKES["rows-for-columns"][0], 70, "two things changed places"),
        ],
        every=8,
    ),
    ids=["both", "indent", "name", "entry", "import", "leftover", "parameter", "swap"],
)
def test_a_small_mistake_is_mended_and_costs_a_little(three, source, score, told):
    result, mark, feedback = three(source)
    assert (mark, result.mend.result.score(read_table("three-in-a-row"))) == (score, 100)
    assert told in feedback


@pytest.mark.parametrize(
    ("old", "new"),
    sampled(
        [
            ('"Invalid data."', '"Bad data."'),
            ("        while True:", '        input("Press Enter")\n        while True:'),
            ('Grid(input("Path: "))', 'Grid("boards/sudoku/" + input("Path: "))'),
            ("class Talk:", "class Talk"),
        ],
        every=4,
    ),
    ids=["words", "prompt", "folder", "colon"],
)
def test_a_slip_in_a_sudoku_program_costs_ten(sudoku, old, new):
    result, mark, _ = sudoku(samples_sudoku.plain((old, new)))
    assert (mark, len(result.mend.changes)) == (90, 1)


def test_a_tuple_without_its_parentheses_is_a_slip():
    wrong, message = "cells.append(r, c)\n", "append() takes exactly one argument (2 given)"
    slips = Slips([Source("a.py", wrong)], guide_to(find_lab("three-in-a-row")))
    found = slips.behind(Ending("error", message, "a.py", 1, "TypeError"))
    assert [slip.applied(wrong) for slip in found] == ["cells.append((r, c))\n"]


def test_a_missing_self_is_a_change_to_the_logic(sudoku):
    result, _, _ = sudoku(samples_sudoku.plain(("if self.solve(grid)", "if solve(grid)")))
    assert [change.size for change in result.mend.changes] == ["edit"]
    assert "self.solve(grid)" in result.mend.diff


def test_a_loop_is_moved_into_another_only_if_it_uses_its_variable():
    text = "def f(a):\n    for r in a:\n        a[r] = 0\n    for k in a:\n        a[{}] = 1\n    return a\n"
    for index, is_tried in (("r", True), ("k", False)):
        source = Source("a.py", text.format(index))
        names = Names([source], guide_to(find_lab("three-in-a-row")))
        texts = [rewrite.applied(source.text) for rewrite in edits(source, names, {2})]
        assert any("\n        for k in a:" in one for one in texts) == is_tried


@pytest.mark.slow
def test_a_good_puzzle_that_is_refused_is_not_mended_by_other_words(sudoku):
    result, mark, _ = sudoku(labelled("programs")["fw16"].folder)
    assert (mark, [change.size for change in result.mend.changes]) == (70, ["edit"])


def test_steps_that_work_in_a_mended_copy_earn_their_credit(three):
    result, mark, _ = three(plain(("return r, c", "return r / 1, c"), NO_UNDO))
    assert "not seen" not in result.progress.values() and 50 < mark < 65


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("def f(a):\n    return a - b > 1\n", "abs(a - b) > 1"),
        ("def f(a):\n    LineError(a)\n", "raise LineError(a)"),
        ("def f(a):\n    r, c = a.pop()\n    return False\n", "a.append((r, c))\n    return False"),
        ("def f(a):\n    done = f(a)\n    a.setCell(0, 0, '-')\n", "if not done:\n        a.setCell"),
        ("def f(a, r, c):\n    return a[x][y] == 1\n    x = y = 0\n", "(x, y) != (r, c) and a[x][y]"),
        ("def f(a):\n    if a == BLUE:\n        b += 1\n    else:\n        w += 1\n", "elif a == WHITE:"),
        ("def f(a, r, c):\n    return a[:c] + a[c + 1 :]\n", "a[:r] + a[r + 1 :]"),
        ("def f(r, c):\n    if c == 6:\n        r += 1\n", "r += 1\n        c = 0"),
        ("def f(n):\n    return dict.fromkeys(n, [0])\n", "{key: [0] for key in n}"),
        ("def f(a, b):\n    return a.replace(b, f(b))\n", "a.replace(b, f(b), 1)"),
        ("def f(a):\n    return search('[BW]{3}', a)\n", '"B{3}|W{3}"'),
        ("def f(a):\n    if a:\n        n += 1\n", "n += 1\n    else:\n        n = 0"),
        ("def f(a):\n    return max(a)\n", "max(a, default=0)"),
        ("def f(a):\n    a and f(a)\n", "return a and f(a)"),
        ("def f(a):\n    return next(a)\n", "next(a, None)"),
        ("def f(a):\n    b = map(f, a)\n", "list(map(f, a))"),
        ("def f(a, pos):\n    return a[i][j] == pos[0] or a[i][j] == 1\n    i = j = 0\n", "(i, j) != pos and a[i][j] == 1"),
        ("def f(a):\n    a = a.next\n    g(a.next)\n", "g(a.next.next)"),
        ("def f(a, n):\n    a.bits = a.bits + (1 << n)\n", "a.bits | (1 << n)"),
        ("def f(r):\n    g('in row ' + r)\n", '"in row " + str(r)'),
        ("def f(a):\n    --a.top\n", "a.top -= 1"),
        ("def f(a, i):\n    return a[i:3]\n", "a[i:i + 3]"),
        ("def f(a):\n    if a[0] == 2:\n        return g()\n", "a[0] = 0\n        return g()"),
        ("def f(a):\n    for b in a:\n        f(b)\n", "outcome = f(b)\n        if outcome:\n            return outcome"),
        ("def f(a):\n    for b in a:\n        return f(b)\n", "in a:\n        f(b)"),
        ("def f(a):\n    if a:\n        return\n", "return a"),
        ("def f(a):\n    return Done()\nclass Done(Exception): pass\n", "raise Done()"),
        ("def f(self):\n    self.done = True\n    return\n", "if self.done:\n        return"),
        ("def f(a):\n    return 9 * [[0 for b in a]]\n", "[[0 for b in a] for _ in range(9)]"),
        ("def f(a):\n    return a.split()\n", "[int(word) for word in a.split()]"),
        ("def f(a, b):\n    return a[b + r][b + 3]\n", "a[b * 3 + r][b * 3 + 3]"),
        ("def f(a):\n    if len(a) == 1 or a == EMPTY: g()\n", "len(a) == 1 and EMPTY not in a"),
        ("def f(a, b):\n    if g(a, b): return EMPTY\n", "b != EMPTY and g(a, b)"),
        ("def f(out):\n    out = [1, 2]\n", "out[:] = [1, 2]"),
        ("def g(a):\n    N = a.size\nN = 6\ndef f(): return N\n", "global N\n    N = a.size"),
        ("def f(a):\n    for b in [BLUE or WHITE]: f(b)\n", "[BLUE, WHITE]"),
        ("def f(a):\n    most = 3\n", "most = a.size // 2"),
        ("def f(self, other):\n    for a in self: g(a)\n", "for a in other"),
        ("def f(n):\n    return [{1: 0}] * n\n", "[{1: 0} for _ in range(n)]"),
    ],
)  # fmt: skip
def test_an_edit_is_among_those_that_are_tried(wrong, right):
    source = Source("a.py", wrong.replace("'", '"'))
    names = Names([source], guide_to(find_lab("three-in-a-row")))
    assert any(right in rewrite.applied(source.text) for rewrite in edits(source, names, {2}))


@pytest.mark.parametrize(
    ("wrong", "name", "right"),
    [
        ("n = line.length() // 2\n", "length", "n = len(line) // 2\n"),
        ("ok = not a.equals(b)\n", "equals", "ok = not a == b\n"),
        ("class A:\n    def __init__(self):\n        n = 3\n", "n", "self.n = 3\n"),
    ],
)
def test_a_habit_from_another_language_is_a_slip(wrong, name, right):
    ending = Ending("error", f"object has no attribute '{name}'", "a.py", 1, "AttributeError")
    slips = Slips([Source("a.py", wrong)], guide_to(find_lab("three-in-a-row"))).behind(ending)
    assert any(slip.applied(wrong).endswith(right) for slip in slips)


@pytest.mark.parametrize(
    ("handler", "mark"), sampled([("print('oops', error)", 90), ("print('oops')", 70)])
)
def test_an_error_that_is_caught_is_a_slip_only_if_its_message_is_printed(three, handler, mark):
    guarded = "    try:\n        return lineOk(board.getRow()) and lineOk(board.getColumn(c))\n"
    guarded += f"    except Exception as error:\n        {handler}\n"
    line = "    return lineOk(board.getRow(r)) and lineOk(board.getColumn(c))\n"
    _, score, feedback = three(plain((line, guarded)))
    assert (score, "hid its error" in feedback) == (mark, mark == 70)


def test_what_a_mended_copy_gets_wrong_can_be_watched(three):
    result, _, feedback = three(plain(NO_COLON, NO_FINAL_CHECK))
    name = "changed-first-wrong-step.in"
    assert f"Watch it: python -m labkit watch feedback/{name}" in feedback
    assert result.puzzle_files() == {name: result.mend.result.findings[0].files[name[8:]]}


def test_a_student_sees_their_own_names_in_a_title_and_the_class_does_not(three):
    result, _, feedback = three(plain(("return r, c", "return r, r")))
    assert "`r` became `c`" in feedback
    assert not any("`r`" in kind for kind in result.mend.kinds)


@pytest.mark.slow
def test_a_wasteful_program_is_mended_though_its_mistake_cuts_each_run_short(sudoku):
    source = samples_sudoku.plain(
        ("(digit and self.sees(i, digit))", "self.sees(i, digit)"),
        (
            "if 0 not in grid.cells:",
            "if not [grid.is_valid() for _ in range(3)] or 0 not in grid.cells:",
        ),
    )
    assert sudoku(source)[1] == 70


def test_a_line_that_comes_before_a_change_is_not_said_to_take_it_back():
    source = Source("a.py", "def f(a):\n    g(a)\n    a[0] = 1\n    return EMPTY\n")
    names = Names([source], guide_to(find_lab("three-in-a-row")))
    kinds = {one.applied(source.text): one.kind for one in edits(source, names, {2})}
    before = kinds[source.text.replace("    a[0] = 1", "    a[0] = EMPTY\n    a[0] = 1")]
    after = kinds[source.text.replace("    return", "    a[0] = EMPTY\n    return")]
    assert ("back" in before, "back" in after) == (False, True)


def test_a_grafted_function_runs_as_the_whole_changed_file_would():
    text = "class A:\n    __n = 2\n    def f(self):\n        return super().__hash__ and self.__n\n"
    text += "def g(k=1):\n    return k * A().f()\n"
    stock = Stock(text, "a.py")

    def result(old, new):
        code = stock.with_patches([(text.index(old), text.index(old) + len(old), new)])
        names = {counting.TICK: lambda: None}
        return code and (exec(code, names) or names["g"]())

    assert result("and self.__n", "and self.__n + 5") == 7
    assert result("    return k", "    k += 2\n    return k") == 6
    needs_the_whole_file = [("k=1", "k=3"), ("super().__hash__", "1"), ("k * ", "k * * ")]
    assert [result(old, new) for old, new in needs_the_whole_file] == [None] * 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["else-counts-empty", "column-at-wrong-index", "row-zero-is-falsy"]
)
def test_a_common_mistake_is_one_edit(three, name):
    assert three(labelled("solvers")[name].folder)[1] == 70


@pytest.mark.slow
def test_steps_behind_a_crash_are_credited_though_no_mend_is_whole(three):
    result, mark, _ = three(labelled("solvers")["float-in-a-pair"].folder)
    assert (result.mend, result.progress["places"]) == (None, "hidden") and mark > 40


def test_work_that_does_not_parse_gets_a_part_of_the_steps_and_prose_gets_nothing(three):
    result, mark, feedback = three(labelled("solvers")["half-pseudocode"].folder)
    assert (result.status, mark) == ("does not load", 19.5)
    assert (
        "SyntaxError" in feedback
        and "not yet shown to work, at about 4.14 off each (30% is kept)" in feedback
    )
    assert three("I did not get to this lab.\nI am sorry about that!\n")[1] == 0


def test_a_search_for_a_mend_that_fails_is_no_reason_to_give_less(monkeypatch):
    def fail(*_):
        raise RecursionError

    monkeypatch.setattr("labkit.repair.search.mend", fail)
    lab, table = "three-in-a-row", read_table("three-in-a-row")
    submission = Submission({SOLVER: plain(NO_COLON).encode()}, SOLVER)
    grading = Grading(lab, submission, table, lambda: make_case_set(lab, "1"), None)
    grading.result.status = "does not load"
    with pytest.raises(RecursionError):
        session._mend([], grading)
    assert set(grading.result.progress.values()) == {NOT_SEEN}


def test_classes_beside_a_main_that_is_still_the_starters_are_not_worth_nothing(sudoku):
    main = "\n\ndef main():\n    raise NotImplementedError\n"
    grid = samples_sudoku.PLAIN.partition("class Talk")[0]
    assert [sudoku(text)[1] for text in (grid + main, main)] == [19.5, 0]


@pytest.mark.slow
def test_a_misspelling_that_an_except_hides_is_an_edit(three):
    result, mark, _ = three(labelled("solvers")["t24"].folder)
    assert mark == 70
    assert "board.getColumn(c)" in result.mend.files[SOLVER]


@pytest.mark.slow
def test_an_edit_that_switches_code_off_is_no_mend(three):
    """Its helper is beyond any one edit, and the search is right without it."""
    helper = (
        "\n\ndef hopeless(board):\n"
        "    for r in range(board.size):\n"
        "        row = board.getRow(r)\n"
        "        seen = row.replace(EMPTY, '')\n"
        "        if len(seen) - 3 in (1, 3, 5):\n"
        "            return len(row)\n"
    )
    start = "    r, c = cell\n"
    result, _, _ = three(
        plain((start, f"{start}    if hopeless(board):\n        return False\n")) + helper
    )
    assert result.checks_score(read_table("three-in-a-row")) < 70
    assert not [flag for flag in result.flags if "failed" in flag]
    assert result.mend is None


def test_no_edit_moves_a_long_stretch_of_lines():
    text = "def f(a):\n    if a:\n        a = 0\n" + "".join(f"    a += {n}\n" for n in range(8))
    source = Source("a.py", text)
    names = Names([source], guide_to(find_lab("three-in-a-row")))
    versions = [rewrite.applied(text) for rewrite in edits(source, names, {2})]
    assert max(version.count("\n        a +=") for version in versions) == 4


@pytest.mark.slow
@pytest.mark.parametrize("mistakes", [(TOO_STRICT, NO_FINAL_CHECK), (NO_UNDO, NO_COLON)])
def test_correcting_one_of_two_mistakes_does_not_lower_the_mark(three, mistakes):
    with_both = three(plain(*mistakes))[1]
    assert 50 < with_both < min(three(plain(mistake))[1] for mistake in mistakes)


def test_a_mend_is_the_same_without_fork(monkeypatch):
    lab, text = "three-in-a-row", plain(TOO_STRICT)
    submission = Submission({SOLVER: text.encode()}, SOLVER)
    grading = Grading(lab, submission, read_table(lab), lambda: make_case_set(lab, "1"), None)
    probes = guide_to(grading.lab).probes(grading)[:6]
    at = text.index(">=")
    rewrites = [Rewrite(new, 1, SOLVER, (Patch(at, at + 2, new),)) for new in ("<", "=", ">", "==")]
    found = []
    for can_fork in (process.CAN_FORK, False):
        monkeypatch.setattr(process, "CAN_FORK", can_fork)
        with closing(Trials(grading.runner, probes)) as trials:
            passed = [one.passed for one in trials.survey({SOLVER: text})]
            kept = [one.kind for one, _ in trials.passing({SOLVER: text}, rewrites, probes)]
        found.append((passed, kept, trials.work))
    assert found[0] == found[1]
    assert found[0][1] == [">"]


@pytest.mark.parametrize(
    ("lab", "old", "new"),
    sampled([("queens", "column + distance", "column * distance"), ("binairo", "def ", "df ")]),
)
def test_a_courses_own_lab_is_mended_with_no_guide_of_its_own(tmp_path, lab, old, new):
    course, entry = examples()[lab], f"{lab}.py"
    text = (course / "answer" / entry).read_text("utf-8").replace(old, new, 1)
    with using(course):
        table = replace(read_table(lab, course=course), partial_credit=True)
        cases = write(tmp_path, {"cases.json": make_case_set(lab, "1").to_json()}) / "cases.json"
        with closing(Checkers(lab, table, cases)) as checkers:
            result = checkers.grade(Submission({entry: text.encode()}, entry))
        assert result.flags == []
        assert result.is_mended(table)
        assert result.mend.result.score(table) == table.checks_total


def test_a_skeleton_is_not_mended_into_a_fixed_answer(three):
    result, mark, _ = three((ROOT / SOLVER).read_text("utf-8"))
    assert (mark, result.mend) == (0, None)


@pytest.mark.parametrize(
    ("old", "new", "wanted"),
    [
        ("if a >= n or b >= n:", "if a > n or b > n:", "`>=` became `>`"),
        ("fill(board, 0)", "return fill(board, 0)", "`return` was added"),
        ("r // 3 + c // 3", "r // 3 * 3 + c // 3", "`* 3` was added"),
        ("range(size - 1)", "range(size)", "`- 1` was removed"),
        ("b.getRow(i)", "b.getColumn(i)", "`getRow` became `getColumn`"),
        ("count[mine]", "count[yours]", "its kind"),
        ("a\nb", "    a\n    b", "2 lines were indented further"),
        ("\ta", "    a", "tabs became spaces"),
    ],
)
def test_a_title_says_what_changed_without_the_students_names(old, new, wanted):
    rewrite = Rewrite("its kind", 1, "a.py", (Patch(0, len(old), new),))
    assert title(rewrite, old, ("getRow", "getColumn")) == wanted


@pytest.mark.parametrize(
    ("written", "meant"),
    [("a ~= b", "a != b"), ("f(a, b\uff0cc)", "f(a, b,c)"), ("f\uff08a\uff09", "f(a)")],
)
def test_a_sign_from_another_language_or_keyboard_is_read_as_meant(written, meant):
    (rewrite,) = readings("a.py", f"x = {written}\n", 1)[0]
    assert rewrite.applied(f"x = {written}\n") == f"x = {meant}\n"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("if x=-1: pass", "if x==-1: pass"),
        ("if x \u2264 1: pass", "if x <= 1: pass"),
        ("throw Error()", "raise Error()"),
        ("x + = 1", "x += 1"),
        ("x = a / / 2", "x = a // 2"),
        ("x = a x 3", "x = a * 3"),
        ("x = self size", "x = self . size"),
        ("for x of a: pass", "for x in a: pass"),
        ("function f(a): pass", "def f(a): pass"),
        ("f(a: int) -> bool: pass", "def f(a: int) -> bool: pass"),
        ('"""Words.""\nx = 1', '"""Words."""\nx = 1'),
    ],
)
def test_one_wrong_token_is_among_the_readings_and_no_colon_is_far_fetched(written, meant):
    texts = [way.applied(f"{written}\n") for (way,) in readings("a.py", f"{written}\n", 1)]
    assert f"{meant}\n" in texts and not any(":=" in text or "throw:" in text for text in texts)


@pytest.mark.parametrize(
    ("character", "name"),
    [("\u00a0", "no-break space"), ("\u200b", "zero width space"), ("\u2003", "em space")],
)
def test_an_invisible_character_is_named(character, name):
    text = f"def f():\n    return {character}True\n"
    (rewrite,) = readings("a.py", text, 1)[0]
    assert f"({name})" in title(rewrite, text, ())
    assert f"-     return <{name}>True" in shown_diff(diff_of("a.py", text, rewrite.applied(text)))


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("\tx = 1\n", "        x = 1\n", ["- <tab>x = 1", "+         x = 1"]),
        ("\u0430 = 1\n", "a = 1\n", ["- <cyrillic small letter a> = 1", "+ a = 1"]),
        ("x = \\ \n", "x = \\\n", ["- x = \\<space>", "+ x = \\"]),
        ("a\nb\nc\n", "b\nc\na\n", ["- a", "  b", "  c", "+ a"]),
        ("caf\u00e9 < 1\n", "caf\u00e9 > 1\n", ["- caf\u00e9 < 1", "+ caf\u00e9 > 1"]),
    ],
    ids=["tab", "look-alike", "space", "move", "accent"],
)
def test_the_two_sides_of_a_mend_never_look_the_same(old, new, shown):
    assert shown_diff(diff_of("a.py", old, new)).split("\n") == [f"    {line}" for line in shown]


def test_a_mend_waits_on_gradescope_and_the_students_file_is_left_alone(three, tmp_path):
    result, _, _ = three(write(tmp_path, {SOLVER: plain(NO_COLON)}))
    data = gradescope_results(result, read_table("three-in-a-row"), hide=True)
    (test,) = [test for test in data["tests"] if "+ def boardOk" in test["output"]]
    assert (data["score"], test["visibility"]) == (90, "after_published")
    assert "+ def boardOk" not in data["output"]
    assert (tmp_path / SOLVER).read_text("utf-8") == plain(NO_COLON)


@pytest.mark.slow
def test_a_handout_shows_where_and_never_the_fix(tmp_path):
    labkit("handout", "three-in-a-row", "-o", tmp_path)
    assert list(tmp_path.rglob("repair")) == list(tmp_path.rglob("mending")) == []
    write(tmp_path, {SOLVER: plain(NO_UNDO)})
    output = run("-m", "pytest", cwd=tmp_path).stdout
    assert f"{SOLVER}:" in output and "Score:" in output
    assert "a copy of your program" not in output and "EMPTY)" not in output
    assert "not your mark" not in output
    assert "not your mark" in run("-m", "pytest", "-k", "second_board", cwd=tmp_path).stdout
