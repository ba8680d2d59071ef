"""One mistake gets one finding, at its own line, whatever the style of the search around it."""

from itertools import product

import pytest

import samples_sudoku
import samples_three
from checking import checker, examiner, line_at
from labkit.labs.sudoku.puzzles import EVERY_PLACE, PROBE, RULES, first_repeat, holder
from labkit.running.trace import split_rows
from support import edited, sampled

DEAD_END = ["--B-", "--W-", "-WW-", "B---"]
TRIES = samples_three.PLAIN[samples_three.PLAIN.index("    for color in") :]
TRIAL = """
def fits(board, r, c, color):
    board.setCell(r, c, color)
    answer = cellOk(board, r, c)
    board.setCell(r, c, EMPTY)
    return answer
"""
RECURSE = "            if findSolution(board):\n                return True\n"
UNDO = "    board.setCell(r, c, EMPTY)\n    return False\n"
SOLVERS = {
    "tests-after-placing": """\
    for color in (BLUE, WHITE):
        board.setCell(r, c, color)
        if cellOk(board, r, c):
""",
    "makes-a-trial": """\
    for color in (BLUE, WHITE):
        if fits(board, r, c, color):
            board.setCell(r, c, color)
""",
    "lists-what-fits": """\
    for color in [one for one in (BLUE, WHITE) if fits(board, r, c, one)]:
        if color:
            board.setCell(r, c, color)
""",
}
SOLVER_MISTAKES = {
    "dropped": ((RECURSE, "            findSolution(board)\n"), "findSolution(board)", "nothing used"),
    "no-base-case": (("return boardOk(board)", "return None"), "return None", "returned None"),
    "no-undo": ((UNDO, "    return False\n"), "return False", "had not taken that back"),
    "both-counts": ((" // 2 or line", " // 2 and line"), "if line.count", "was False"),
    "rows-only": ((" and lineOk(board.getColumn(c))", ""), "return lineOk", "No test of column"),
}  # fmt: skip

LIFTING = (
    "            if digit > 9 or (digit and self.sees(i, digit)):\n",
    "            self.cells[i] = 0\n"
    "            is_seen = digit and self.sees(i, digit)\n"
    "            self.cells[i] = digit\n"
    "            if digit > 9 or is_seen:\n",
)
BEFORE = "            if not grid.sees(i, digit):\n                grid.cells[i] = digit\n"
PROGRAMS = {
    "tests-before-placing": [],
    "lifts-at-the-end": [
        LIFTING,
        ("grid.cells:\n            return True", "grid.cells:\n            return grid.is_valid()"),
    ],
    "lifts-at-each-try": [
        LIFTING,
        (BEFORE, "            grid.cells[i] = digit\n            if grid.is_valid():\n"),
        (samples_sudoku.REMOVE, "        grid.cells[i] = 0\n"),
    ],
}
PROGRAM_MISTAKES = {
    "dropped": ((samples_sudoku.RECURSE, "                self.solve(grid)\n"), "self.solve", "nothing used"),
    "no-undo": (("grid.cells[i] = 0", "pass"), "return False", "had not taken that back"),
    "by-columns": (
        ("grid.cells.index(0)", "min(range(81), key=lambda k: (grid.cells[k], k % 9))"),
        "",
        "while row 1, column 3 was open",
    ),
}  # fmt: skip


@pytest.fixture(scope="module")
def examine():
    with examiner() as function:
        yield function


@pytest.fixture(scope="module")
def check():
    with checker("sudoku") as function:
        yield function


def solver(style, *edits):
    return edited(samples_three.plain((TRIES, SOLVERS[style] + RECURSE + UNDO + TRIAL)), *edits)


@pytest.mark.parametrize(("style", "mistake"), sampled(product(SOLVERS, SOLVER_MISTAKES), every=4))
def test_a_solvers_trial_is_not_taken_for_its_placement(examine, style, mistake):
    edit, line, words = SOLVER_MISTAKES[mistake]
    source = solver(style, edit)
    finding = examine(
        "three-in-a-row", source, DEAD_END if mistake != "both-counts" else ["----"] * 4
    )
    assert line_at(source, finding).startswith(line), finding.evidence
    assert words in " ".join(finding.evidence)


COUNTING = """\
    for color in (BLUE, WHITE):
        board.setCell(r, c, color)
        USED[r][color] += 1
        if hasRoom(USED[r]):
            if findSolution(board):
                return True
        USED[r][color] -= 1
"""
MIRRORING = """\
    for color in (BLUE, WHITE):
        put(board, r, c, color)
        if lineOk(ROWS[r]) and findSolution(board):
            return True
        put(board, r, c, EMPTY)
"""
TABLES = """
USED = [{BLUE: 2, WHITE: 1} for _ in range(4)]
ROWS = [["-", "W", "B", "B"] for _ in range(4)]

def hasRoom(used):
    return not (used[BLUE] >= 2 or used[WHITE] >= 2)

def put(board, r, c, value):
    ROWS[r][c] = value
    board.setCell(r, c, value)
"""


@pytest.mark.parametrize("tries", [COUNTING, MIRRORING], ids=["counts", "mirror"])
def test_a_table_that_is_kept_up_is_not_said_to_lack_its_undo(examine, tries):
    source = samples_three.plain((TRIES, tries + UNDO + TABLES), ("(BLUE) >", "(BLUE) >="))
    finding = examine("three-in-a-row", source, ["-WBB", "BBWW", "WBWB", "BWBW"])
    assert " was " in finding.evidence[-1] and "still there" not in " ".join(finding.evidence)


def test_a_helper_that_found_nothing_wrong_is_not_blamed_for_a_not(examine):
    source = solver("tests-after-placing", ("if cellOk(", "if not cellOk("))
    finding = examine("three-in-a-row", source, ["WWBB", "BBWW", "WBWB", "BW-W"])
    assert line_at(source, finding).startswith("if not cellOk"), finding.evidence


@pytest.mark.parametrize(
    ("style", "mistake"), sampled(product(PROGRAMS, PROGRAM_MISTAKES), every=4)
)
def test_a_digit_that_is_lifted_and_put_back_is_no_write(examine, style, mistake):
    edit, line, words = PROGRAM_MISTAKES[mistake]
    source = samples_sudoku.plain(*PROGRAMS[style], edit)
    finding = examine("sudoku", source, split_rows(PROBE, 9))
    assert line_at(source, finding).startswith(line), finding.evidence
    assert words in " ".join(finding.evidence)


@pytest.mark.slow
@pytest.mark.parametrize("style", list(PROGRAMS)[1:])
def test_a_search_that_lifts_digits_is_watched_and_gets_100(check, style):
    result, score, _ = check(samples_sudoku.plain(*PROGRAMS[style]))
    assert (score, result.flags) == (100, [])


AS_A_PAIR = [
    ("return True\n        i =", "return False, None\n        i ="),
    ("if self.solve(grid):\n                    return True", "if self.solve(grid)[0]:\n                    return True, grid"),
    ("= 0\n        return False", "= 0\n        return False, None"),
    ("Search().solve(grid):", "Search().solve(grid)[0]:"),
]  # fmt: skip


def test_a_pair_that_begins_with_false_is_no_success(examine):
    finding = examine("sudoku", samples_sudoku.plain(*AS_A_PAIR), split_rows(PROBE, 9))
    assert finding.id == "dropped-result" and "done its work" not in " ".join(finding.evidence)


def test_a_text_that_is_compared_with_a_number_is_followed_to_its_split(examine):
    source = samples_sudoku.plain(("[int(word) for", "[word for"))
    finding = examine("sudoku", source, split_rows(PROBE, 9))
    assert line_at(source, finding).startswith("self.cells = "), finding.evidence


def places_that_show(cells):
    """Return each place that alone rules out a digit, somewhere in the whole search of a grid."""
    cell, found = cells.index("0"), set()
    for digit in "123456789":
        units = RULES.units_of[cell]
        places = [(u.kind, i) for u in units for i, at in enumerate(u.cells) if cells[at] == digit]
        if not holder(cells, cell, digit):
            found |= places_that_show(cells[:cell] + digit + cells[cell + 1 :])
        elif len(places) == 1:
            found.add(places[0])
    return found


def test_the_second_probe_needs_every_place_of_every_kind_of_unit():
    assert first_repeat(EVERY_PLACE) is None
    assert places_that_show(EVERY_PLACE) == set(product(("row", "column", "box"), range(9)))


@pytest.mark.parametrize("digits", sampled(["range(9, 0, -1)", "range(1, 10)"]))
def test_a_search_that_overlooks_one_cell_of_a_box_fails_its_check(check, digits):
    source = samples_sudoku.plain(
        ("def sees(self, i, digit):", "def sees(self, i, digit, skip=None):"),
        ("(row, column, box)", "(row, column, i if k == skip else box)"),
        ("grid.sees(i, digit)", "grid.sees(i, digit, 7)"),
        ("range(1, 10)", digits),
    )
    result, score, _ = check(source)
    assert (score, result.findings[0].id) == (84, "no-candidate")
