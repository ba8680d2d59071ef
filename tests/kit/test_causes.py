"""Each question about a cause, on a program with just that mistake, and one run of it."""

import ast
import re
from contextlib import closing

import pytest

import samples_sudoku
from checking import examiner, labelled, line_at, renamed
from labkit.checks.cases import known_answer
from labkit.lab import find_lab
from labkit.labs.sudoku.puzzles import FORCED, PROBE
from labkit.running.child.values import contents
from labkit.running.locating import load_submission
from labkit.running.process import Limits
from labkit.running.runs import Runner
from labkit.running.submission import Submission
from labkit.running.trace import split_rows
from samples_three import PLAIN, RESET, START, TRY, plain
from support import sampled

DEAD_END = ["--B-", "--W-", "-WW-", "B---"]
LINKED = """\
class Node:
    def __init__(self, digit, rest):
        self.digit = digit
        self.rest = rest


class Digits:
    def __init__(self):
        self.head = None

    def add(self, digit):
        self.head = Node(digit, self.head)

    def __iter__(self):
        node = self.head
        while node is not None:
            yield node.digit
            node = node.rest


"""
COUNTING_ON = """\
    blues = 0
    for r in range(board.size):
        for cell in board.getRow(r):
            if cell == BLUE:
                blues += 1
        if blues != board.size // 2:
            return False
    return True"""
LAST_COLOR_WINS = """\
    for color in (BLUE, WHITE):
        if line.count(color) > len(line) // 2:
            ok = False
        else:
            ok = True
    if not ok:
"""
ONLY_THE_FIRST_COLOR = """\
    for color in (WHITE, BLUE):
        if line.count(color) > len(line) // 2 or color * 3 in line:
            return False
        return True
"""
LOCAL_LIMIT = "class Limits:\n    def __init__(self):\n        half = 2\n\n\n"
SEARCH = PLAIN[PLAIN.index("def findSolution") :]
TRIES_FIRST = """\
def put(line, i, color):
    return line[:i] + color + line[i + 1 :]


def fits(board, r, c, color):
    return lineOk(put(board.getRow(r), c, color)) and lineOk(put(board.getColumn(c), r, color))


def findSolution(board):
    for r in range(board.size):
        for c in range(board.size):
            if board.getCell(r, c) == EMPTY:
                for color in [one for one in (BLUE, WHITE) if fits(board, r, c, one)]:
                    board.setCell(r, c, color)
                    if findSolution(board):
                        return True
                    board.setCell(r, c, EMPTY)
                return False
    return boardOk(board)
"""
QUEUE = """\
class Node:
    def __init__(self, digit, rest):
        self.digit = digit
        self.rest = rest


class Digits:
    def __init__(self):
        self.head = None
        self.size = 0

    def add(self, digit):
        self.head = Node(digit, self.head)
        self.size += 1

    def pop(self):
        digit = self.head.digit
        self.head = self.head.rest
        self.size -= 1
        return digit

    def is_empty(self):
        return self.size == 0


"""
WITH_A_COUNT = QUEUE + samples_sudoku.plain(
    (
        "        for digit in range(1, 10):\n            if not grid.sees(i, digit):\n",
        "        digits = Digits()\n        for digit in range(1, 10):\n"
        "            if not grid.sees(i, digit):\n                digits.add(digit)\n"
        "        while not digits.is_empty():\n            digit = digits.pop()\n"
        "            if True:\n",
    )
)
ARRAY = """\
class Digits:
    def __init__(self):
        self.items = [0] * 9
        self.size = 0

    def add(self, digit):
        self.items[self.size] = digit
        self.size += 1

    def has(self, digit):
        at = 0
        while at < self.size:
            if self.items[at] == digit:
                return True
            at += 1
        return False

    def pop(self):
        self.size -= 1
        return self.items[self.size]


"""
WITH_AN_ARRAY = ARRAY + samples_sudoku.plain(
    (
        "        for digit in range(1, 10):\n            if not grid.sees(i, digit):\n",
        "        used, left = Digits(), Digits()\n        for digit in range(1, 10):\n"
        "            if grid.sees(i, digit):\n                used.add(digit)\n"
        "            if not used.has(digit):\n                left.add(digit)\n"
        "        while left.size:\n            digit = left.pop()\n            if True:\n",
    )
)
WITH_A_LIST = LINKED + samples_sudoku.plain(
    (
        "        for digit in range(1, 10):\n            if not grid.sees(i, digit):\n",
        "        digits = Digits()\n        for digit in range(1, 10):\n"
        "            if not grid.sees(i, digit):\n                digits.add(digit)\n"
        "        for digit in digits:\n            if True:\n",
    )
)


@pytest.fixture(scope="module")
def examine():
    with examiner() as function:
        yield function


@pytest.mark.parametrize(
    ("name", "finding_id", "line"),
    [
        ("tree-loses-its-root", "crashed", 28),  # whose recursive helper is no search
        ("only-echoes", "no-answer", None),  # from a function that began before the recording
    ],
)
def test_a_call_is_not_taken_for_another(examine, name, finding_id, line):
    program = load_submission("sudoku", labelled("programs")[name].folder)
    finding = examine("sudoku", program, split_rows(FORCED, 9))
    assert finding.id == finding_id
    assert [at for _, at in finding.places] == ([line] if line else [])


@pytest.mark.parametrize(
    ("name", "rows", "told"),
    [
        ("one-long-row", ["-WBB", "BBWW", "WBWB", "BWBW"], "has no line that reads"),
        (
            "last-never-set",
            ["BB-WWW", "-BB---", "B-BWWW", "WW--BB", "-WWBBB", "-WWBBB"],
            "hasTriple('",
        ),
    ],
)
def test_no_mark_and_no_missing_call_is_made_up(examine, name, rows, told):
    solver = load_submission("three-in-a-row", labelled("solvers")[name].folder)
    evidence = " ".join(examine("three-in-a-row", solver, rows).evidence)
    assert told in evidence and "mark" not in evidence and "No call" not in evidence


def test_an_add_that_toggles_is_shown_where_it_loses_its_item(examine):
    program = load_submission("sudoku", labelled("programs")["add-toggles"].folder)
    rows = ["671289045", "894135607", "523746819", "358914762", "719628534", "246357198", "185493276", "962871453", "437562981"]  # fmt: skip
    evidence = " ".join(examine("sudoku", program, rows).evidence)
    item, after = re.search(r"Before add\((\d)\).* after it (.*?)\.", evidence).groups()
    assert item not in after


def test_an_iterator_that_stops_is_not_said_to_give_none(examine):
    program = load_submission("sudoku", labelled("programs")["iterator-stops-early"].folder)
    finding = examine("sudoku", program, split_rows(FORCED, 9))
    assert finding.places and "None." not in " ".join(finding.evidence)


def test_an_objection_is_followed_into_any(examine):
    source = plain(("return all(cellOk", "return any(cellOk"))
    finding = examine(
        "three-in-a-row", source, ["BWBWBB", "BBWWBW", "WWBBWB", "BBWBWW", "WWBWBW", "WBWBWB"]
    )
    assert line_at(source, finding).startswith("return any(")


@pytest.mark.parametrize(
    ("edits", "line", "words"),
    [
        ([("count(BLUE) >", "count(BLUE) >=")], "if line.count(BLUE) >=", "line.count(BLUE) = 2"),
        ([("len(line) // 2", "9")], "if line.count(BLUE) > 9", "line.count(BLUE) = 3"),
        ([("getRow(r)) and lineOk", "getRow(r)) or lineOk")], "return lineOk(", "was True"),
        ([("getColumn(c)", "getColumn(r)")], "return lineOk(", "read column 1, and not column 0"),
        ([("for c in range(board.size)", "for c in range(board.size - 1)")], "for c in", "went from 0 to 2"),
        ([(TRY, "        if cellOk(board, r, c):\n            findSolution(board)\n")], "findSolution(board)", "nothing used that"),
        ([(RESET, "")], "return False", "had not taken that back"),
        ([("            return False\n    return True", "            return False\n    print(True)")], "print(True)", "Printing a value does not return it."),
        ([("if cellOk(board, r, c) and", "if cellOk and")], "if cellOk and", "it is not called"),
        ([("return False\n    for i", "return 'no'\n    for i"), ("return False\n    return True", "return 'no'\n    return 'yes'")], "return lineOk(", "counts as true"),
        ([("    return lineOk(board.getRow(r)) and lineOk(board.getColumn(c))", "    try:\n        return lineOk(board.getCol(c))\n    except:\n        return False")], "return lineOk(board.getCol", "the except at line 16 caught it"),
        ([(START, f"    global r, c\n{START}")], "board.setCell(r, c,", "a deeper call changed it at line 34"),
        ([("board.setCell(r, c, color)", "board.getRow(r)[c] = color")], "board.getRow(r)[c]", "A string cannot be changed"),
        ([("len(line) - 2", "len(line)")], "for i in range(len(line))", "IndexError"),
        ([("def lineOk(line):\n", "def lineOk(line):\n    return True\n")], "return True", "lineOk('BBB-') returned True"),
        ([("    for color in", "    row, column = board.getRow(r), board.getColumn(c)\n    for color in"), ("if cellOk(board, r, c) and", "if lineOk(row) and lineOk(column) and")], "row, column = ", "before that placement"),
        ([("    return all(cellOk(board, i, i) for i in range(board.size))", COUNTING_ON)], "blues = 0", "more than one line"),
        ([("    return all(cellOk(board, i, i) for i in range(board.size))", COUNTING_ON.replace("+= 1", "=+ 1"))], "blues =+ 1", "adds nothing"),
        ([("    if line.count(BLUE) > len(line) // 2 or line.count(WHITE) > len(line) // 2:\n", LAST_COLOR_WINS)], "ok = True", "replaced that before it was used"),
        ([("return r, c", "return c, r")], "r, c = cell", "Those indexes came by way of threeInARowSolver.py:33"),
        ([("(BLUE, WHITE)", "(BLUE,)")], "for color in", "took only the one item 'B'"),
        ([("    r, c = cell\n", "    r, c = cell\n    r = r / 1\n")], "r = r / 1", "r is a float because of"),
        ([("board.getCell(r, c) == EMPTY", "not board.isGiven(r, c)")], "if not board.isGiven", "which held B already"),
        ([("def cellOk(board, r, c):\n", "def cellOk(board, r, c):\n    return True\n\n\ndef unused(board, r, c):\n")], "return True", "does no work yet"),
        ([("def lineOk(line):\n", "def lineOk(line):\n    seen = {BLUE: 0, WHITE: 0}\n    for cell in line:\n        seen[cell] += 1\n")], "seen = {", "That dictionary was made"),
        ([("def lineOk(line):\n", f"def lineOk(line):\n{ONLY_THE_FIRST_COLOR}")], "return True", "took only the one item 'W'"),
        ([("def findSolution(board):", "def findSolution(board, r, c):")], "def findSolution", "missing 2 required"),
        ([("def lineOk(line):\n", f"{LOCAL_LIMIT}def lineOk(line):\n    Limits().half\n")], "half = 2", "is a local variable"),
        ([(SEARCH, TRIES_FIRST), ("line[:i] + color", "line[:i] + EMPTY + color"), ("len(line) // 2", "9")], "return line[:i] + EMPTY", "is not what"),
        ([("len(line) // 2", "most"), ("def lineOk(line):\n", "def lineOk(line):\n    most = len(line)\n")], "most = len(line)", "most was set at"),
        ([("    for i in range(len(line) - 2):\n", "    i = 0\n    while i < 2:\n"), ("            return False\n    return True", "            return False\n            i += 1\n    return True")], "i += 1", "did not run on that turn"),
        ([("    for i in range(len(line) - 2):\n", "    i = 0\n    while i < 2:\n")], "return False", "No line of that loop"),
    ],
)  # fmt: skip
def test_a_solvers_mistake_is_shown_at_its_line(examine, edits, line, words):
    source = plain(*edits)
    finding = examine("three-in-a-row", source, DEAD_END)
    assert line_at(source, finding).startswith(line), finding.evidence
    assert words in " ".join(finding.evidence)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("while node is not None", "while node and node.rest", "while node and", "the loop at main.py:59 gave"),
        ("Node(digit, self.head)", "Node(digit, None)", "self.head = Node", "Before add("),
        ("box = i // 27 * 27", "box = i // 27 * 9", "box = ", "has no bearing on"),
        ("grid.cells[i] = 0", "grid.cells[i] = None", "grid.cells[i] = None", "wrote None"),
        ("grid.cells[i] = 0", "grid.cells[i] == 0", "grid.cells[i] == 0", "stores nothing"),
        ("[int(word) for", "[int(word) // 2 * 2 for", "self.cells = ", "but your grid has"),
    ],
)  # fmt: skip
def test_a_programs_mistake_is_followed_into_its_classes(examine, old, new, line, words):
    source = WITH_A_LIST.replace(old, new)
    finding = examine("sudoku", source, split_rows(PROBE, 9))
    assert line_at(source, finding).startswith(line), finding.evidence
    assert words in " ".join(finding.evidence)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("at < self.size", "at < self.size - 1", "while at <", "9 was in the Digits, but has(9) gave False."),
        ("            at += 1\n", "            return False\n", "return False", "gave False"),
        ("self.items[self.size]\n", "self.items[self.size + 1]\n", "return self.items", "but pop() gave"),
        ("self.items[self.size] = digit", "self.items[0] = digit", "self.items[0] = digit", "and after it"),
    ],
)  # fmt: skip
@pytest.mark.slow
def test_a_container_is_held_to_the_items_that_it_has(examine, old, new, line, words):
    source = WITH_AN_ARRAY.replace(old, new)
    finding = examine("sudoku", source, split_rows(PROBE, 9))
    assert line_at(source, finding).startswith(line), finding.evidence
    assert words in " ".join(finding.evidence)


@pytest.mark.parametrize(
    ("old", "line", "words"),
    [
        ("        self.size -= 1\n", "self.head = self.head.rest", "held nothing, but is_empty() gave False"),
        ("        self.head = self.head.rest\n", "self.size -= 1", "and just the same after it"),
    ],
)  # fmt: skip
def test_a_count_that_parts_from_the_items_is_followed_to_where_it_did(examine, old, line, words):
    source = WITH_A_COUNT.replace(old, "")
    finding = examine("sudoku", source, split_rows(PROBE, 9))
    assert line_at(source, finding) == line, finding.evidence
    assert words in " ".join(finding.evidence)


def test_a_unit_that_is_not_the_cells_is_followed_to_the_call_that_read_it(examine):
    units = (
        "    def row(self, n):\n        return [self.cells[n * 9 + k] for k in range(9)]\n\n"
        "    def column(self, n):\n        return [self.cells[k * 9 + n] for k in range(9)]\n\n"
        "    def box(self, r, c):\n"
        "        return [self.cells[r * 27 + c * 3 + k // 3 * 9 + k % 3] for k in range(9)]\n\n"
    )
    gone = "gone = grid.row(i // 9) + grid.column(i // 9) + grid.box(i // 27, i % 9 // 3)"
    source = samples_sudoku.plain(
        ("    def sees(", f"{units}    def sees("),
        ("        for digit in range(1, 10)", f"        {gone}\n        for digit in range(1, 10)"),
        ("if not grid.sees(i, digit):", "if digit not in gone:"),
    )
    finding = examine("sudoku", source, split_rows(FORCED, 9))
    assert line_at(source, finding) == gone
    assert "read column 2, and not column 4" in " ".join(finding.evidence)


def test_a_search_that_goes_past_a_cell_is_shown_where_it_did(examine):
    source = plain(
        (SEARCH, TRIES_FIRST),
        ("                return False\n    return boardOk", "    return boardOk"),
    )
    finding = examine("three-in-a-row", source, DEAD_END)
    assert line_at(source, finding) == "board.setCell(r, c, EMPTY)", finding.evidence


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("size = 0", "size = 0", "sets the local variable size"),
        (
            "for one in self.items:\n            one = 0",
            "for one in self.items:",
            "and just the same after it",
        ),
    ],
)
def test_a_method_that_clears_only_a_variable_is_found(examine, body, line, words):
    source = WITH_AN_ARRAY.replace("    def pop(", f"    def clear(self):\n        {body}\n\n    def pop(")  # fmt: skip
    source = source.replace("        while left.size:", "        left.clear()\n        while left.size:")  # fmt: skip
    finding = examine("sudoku", source.replace("grid.cells[i] = 0", "pass"), split_rows(PROBE, 9))
    assert line_at(source, finding) == line
    assert words in " ".join(finding.evidence)


@pytest.mark.parametrize("source", [WITH_A_LIST, WITH_AN_ARRAY], ids=["linked", "array"])
def test_a_right_container_is_not_blamed_for_the_searchs_mistake(examine, source):
    source = source.replace("grid.cells[i] = 0", "pass")
    finding = examine("sudoku", source, split_rows(PROBE, 9))
    assert finding.function == "solve", finding.evidence


def test_no_items_are_made_up_for_a_shape_that_is_in_doubt():
    class Chain:
        def __init__(self, value=None, rest=None):
            self.value, self.rest = value, rest

    class Ring:
        def __init__(self):
            self.slots, self.front, self.back = [7, 8, 9], 2, 2

    class Queue:
        def __init__(self, head, tail):
            self.head, self.tail = head, tail

    assert [contents(one) for one in (Chain(6), Chain(6, Chain()), Ring())] == [None] * 3
    last = Chain(8)
    assert contents(Queue(Chain(3, last), last)) == ["3", "8"]
    assert contents(Queue(None, last)) == []


def test_a_line_that_is_not_the_boards_is_followed_to_where_it_was_made(examine):
    source = plain(("    for i in range(len(line)", "    line = line.replace(EMPTY, '')\n    for i in range(len(line)"))  # fmt: skip
    rows = ["WBBWWB", "-WW-WB", "WBWBBW", "BWBWBW", "WBBWWB", "BWWBBW"]
    finding = examine("three-in-a-row", source, rows)
    assert line_at(source, finding).startswith("line = line.replace")
    assert "The board has no line that reads BWWWB." in " ".join(finding.evidence)


def test_the_right_programs_behind_those_have_no_finding(examine):
    assert examine("three-in-a-row", PLAIN, DEAD_END) is None
    assert examine("three-in-a-row", plain((SEARCH, TRIES_FIRST)), DEAD_END) is None
    assert examine("sudoku", WITH_A_COUNT, split_rows(PROBE, 9)) is None
    assert examine("sudoku", WITH_A_LIST, split_rows(PROBE, 9)) is None
    assert examine("sudoku", WITH_AN_ARRAY, split_rows(PROBE, 9)) is None


@pytest.mark.parametrize(
    ("name", "puzzle", "words"),
    [
        ("v15", FORCED, "Each DigitSet uses the same list"),
        ("v17", FORCED, "holds one and the same list more than once"),
        ("shallow-copy", PROBE, "shares its lists with the original"),
        ("none-called-false", FORCED, "so it gave None"),
    ],
)
def test_two_things_that_are_one_are_told_so(examine, name, puzzle, words):
    submission = load_submission("sudoku", labelled("programs")[name].folder)
    assert words in " ".join(examine("sudoku", submission, split_rows(puzzle, 9)).evidence)


def test_the_excerpt_has_the_def_and_the_lines_on_both_sides(examine):
    finding = examine("three-in-a-row", plain((RESET, "pass\n".rjust(9))), DEAD_END)
    shown = finding.source.split("\n")
    assert shown[0].endswith("def findSolution(board):") and shown[-1].startswith("> 39")
    finding = examine("three-in-a-row", plain(("count(BLUE) >", "count(BLUE) >=")), DEAD_END)
    shown = [line[:4] for line in finding.source.split("\n")]  # a short function is shown whole
    assert shown == ["   4", ">  5", "   6", "   7", "   8", "   9", "  10"]


@pytest.mark.parametrize(
    ("lab_name", "folder"),
    sampled(
        [
            (lab, sample.folder)
            for lab, samples in (("three-in-a-row", "solvers"), ("sudoku", "programs"))
            for sample in labelled(samples).values()
            if sample.is_right
        ],
        every=12,
    ),
    ids=lambda value: getattr(value, "name", ""),
)
@pytest.mark.slow
def test_recording_its_values_never_changes_a_run(lab_name, folder):
    lab = find_lab(lab_name)
    rows = DEAD_END if lab_name == "three-in-a-row" else split_rows(FORCED, 9)
    with closing(Runner(lab, load_submission(lab_name, folder), Limits())) as runner:
        usual = lab.trace(runner, rows, 500, calls=True)
        recorded = lab.trace(runner.adding({"evaluations": 50_000}), rows, 500, calls=True)
    assert recorded.evaluations and usual.writes
    if recorded.ending and recorded.ending.kind == "steps":  # it has more values than are allowed
        assert recorded.writes == usual.writes[: len(recorded.writes)]
    else:
        assert recorded.writes == usual.writes
        assert (recorded.answer, recorded.output) == (usual.answer, usual.output)


def test_the_search_for_endless_loops_takes_no_calls_out_of_a_recording():
    dawdling = "    until = time.process_time() + 0.1\n    while time.process_time() < until:\n"
    dawdling += "        sum(range(20_000))\n        lineOk('')\n        count += 1\n"
    source = "import time\n" + plain((START, f"    count = 0\n{dawdling}    print(count)\n{START}"))
    lab = find_lab("three-in-a-row")
    submission = Submission({lab.starter: source.encode()}, lab.starter)
    with closing(Runner(lab, submission, Limits())) as runner:
        trace = lab.trace(runner, ["BW", "WB"], 10, calls=True)
    assert sum(str(call) == "lineOk('')" for call in trace.calls) == int(trace.output)


def test_renaming_keeps_the_shape_of_a_program():
    files = renamed({"a.py": PLAIN.encode()}, keep="findSolution")
    assert b"lineOk" not in files["a.py"] and b"getRow" in files["a.py"]
    assert len(ast.dump(ast.parse(files["a.py"]))) == len(ast.dump(ast.parse(PLAIN)))


@pytest.mark.parametrize("puzzle", [FORCED, PROBE])
def test_a_handout_knows_an_answer_to_each_puzzle_that_its_checks_hold(monkeypatch, puzzle):
    monkeypatch.setattr("labkit.checks.cases.has_instructor", lambda lab: False)
    answer = "".join(known_answer("sudoku", split_rows(puzzle, 9)))
    assert find_lab("sudoku").rules(9).is_solution(answer)
    assert all(given in ("0", digit) for given, digit in zip(puzzle, answer, strict=True))
