"""Making the boards that the three-in-a-row checks use."""

import random
import re
from collections.abc import Callable
from itertools import combinations, pairwise, product

from labkit.chance import one_of, shuffled
from labkit.checks.cases import Case
from labkit.diagnosis.rules import Breach
from labkit.labs.three_in_a_row.instructor.deduce import solutions
from labkit.labs.three_in_a_row.instructor.effort import worst_placements
from labkit.labs.three_in_a_row.instructor.grid import Grid
from labkit.labs.three_in_a_row.instructor.lines import OTHER, fill_hard
from labkit.labs.three_in_a_row.instructor.make_boards import make_board, random_solution
from labkit.labs.three_in_a_row.rows import (
    Rows,
    broken_rules,
    has_equal_lines,
    transposed,
)

MOST = 800  # placements for a plain solver on any one board, in any usual order

# On these and their recolorings, a search by rows or columns, with either color first, must turn
# back for each rule and color alone: at each end of a line, and in the first and the last line.
PRUNING = (
    "W-B----W BBWB-WBW BWWB-W-B WBBWWBWB --BBW-BW B---BW-- --BW---- -WW----W",
    "BWBWW--- -BW----- BBWW--B- BW-B--W- --BW--BB B---B--- WW---WBB -B--BWWB",
    "-BWB-W-- -WWB--B- WW-W--W- WBBW-W-- B-WB-W-W W-BB---B -B-W-W-B --BW----",
)
# Four alike, where a test may look for just three; and a fault in rows and in columns at once.
FOUR_ALIKE = ["BBBBWWWW", "WWWWBBBB"] * 4
VERY_WRONG = (FOUR_ALIKE, transposed(FOUR_ALIKE), ["BBBBBB"] * 6)


def board_cases(rng: random.Random) -> dict[str, list[Case]]:
    """Return the groups of a case set, each with its smallest board first.

    New cases are drawn last, so that a seed keeps its old ones.
    """
    blank = ["-" * 6] * 6
    stuck = _needs_a_guess(rng, solvable=True)
    groups = {
        "easy": [_puzzle(_answer(size, rng, _all_differ), rng, most=60) for size in (4, 6, 8)],
        "small": [_puzzle(random_solution(size, rng), rng) for size in (4, 4, 6, 6, 6)],
        "large": [_puzzle(random_solution(size, rng), rng) for size in (8, 10, 12, 14)],
        "equal_lines": [
            _puzzle(view(_answer(size, rng, lambda rows: len(set(rows)) < len(rows))), rng)
            for size, view in ((6, list), (8, transposed))
        ],
        "several": [_with_several_answers(size, rng) for size in (4, 6, 8)],
        "blank_six": [Case(blank, True, worst_placements(blank, MOST, exhaust=False))],
        "right_full": [_case(_answer(size, rng, _all_differ), True) for size in (6, 8)],
        "wrong_full": [_case(rows, False) for rows in _wrong_full_boards(rng)],
        "given_line": [_bad_given_line(rng, view) for view in (list, transposed)],
        "unsolvable": [_unsolvable(size, rng) for size in (4, 6, 6, 8)],
        "backtracking": [
            _puzzle(random_solution(8, rng), rng),
            stuck,
            _case(_recolored(stuck.rows), True),
            _needs_a_guess(rng, solvable=False),
        ],
        "pruning": [_puzzle(random_solution(size, rng), rng) for size in (8, 8, 10, 10)],
        "stretch": [Case(["-" * 14] * 14, True)],
    }
    groups["wrong_full"] += [_case(rows, False) for rows in _triples_everywhere(rng)]
    groups["given_line"] += [_case(_recolored(case.rows), False) for case in groups["given_line"]]
    groups["pruning"] += [
        _case(c(rows.split()), True) for rows in PRUNING for c in (list, _recolored)
    ]
    groups["equal_neighbors"] = [
        _puzzle(view(_answer(6, rng, _has_equal_neighbors)), rng) for view in (list, transposed)
    ]
    groups["one_empty"] = [_case(Grid.of(random_solution(6, rng)).with_cell(2, 4, "-").rows, True)]
    groups["very_wrong_full"] = [_case(rows, False) for rows in VERY_WRONG]
    return groups


def _case(rows: Rows, solvable: bool) -> Case:
    return Case(list(rows), solvable, worst_placements(rows, MOST))


def _all_differ(rows: Rows) -> bool:
    return not has_equal_lines(rows)


def _has_equal_neighbors(rows: Rows) -> bool:
    return any(one == other for one, other in pairwise(rows))


def _recolored(rows: Rows) -> list[str]:
    return [row.translate(str.maketrans("BW", "WB")) for row in rows]


def _answer(size: int, rng: random.Random, wanted: Callable[[Rows], bool]) -> list[str]:
    while not wanted(rows := random_solution(size, rng)):
        pass
    return rows


def _thinned(rows: Rows, rng: random.Random, keeps: Callable[[Rows], bool]) -> list[str]:
    """Empty cells in a random order, each if `keeps` still holds, until a few would not go."""
    grid = Grid.of(rows)
    refusals = 0
    for row, column in shuffled(product(range(grid.size), repeat=2), rng):
        thinner = grid.with_cell(row, column, "-")
        if keeps(thinner.rows):
            grid = thinner
        elif (refusals := refusals + 1) == 8:
            break
    return grid.rows


def _within(rows: Rows, answer: Rows, rng: random.Random, most: int) -> Case:
    """Give cells of the answer back until a plain solver needs fewer than `most` placements."""
    grid = Grid.of(rows)
    cells = shuffled(grid.empty_cells(), rng)
    while (placements := worst_placements(grid.rows, most)) >= most:
        row, column = cells.pop()
        grid = grid.with_cell(row, column, answer[row][column])
    return Case(grid.rows, True, placements)


def _puzzle(answer: Rows, rng: random.Random, most: int = MOST) -> Case:
    """Return a fair board whose only solution is this one."""
    return _within(_thinned(answer, rng, lambda rows: len(solutions(rows)) == 1), answer, rng, most)


def _with_several_answers(size: int, rng: random.Random) -> Case:
    while True:
        answer = random_solution(size, rng)
        case = _within(_thinned(answer, rng, lambda r: len(solutions(r, 5)) < 5), answer, rng, MOST)
        if len(solutions(case.rows)) > 1:
            return case


def _unsolvable(size: int, rng: random.Random) -> Case:
    """Return a board on which every line can be completed, so that only a search refutes it."""
    while True:
        answer = random_solution(size, rng)
        grid = Grid.of(_puzzle(answer, rng).rows)
        for row, column in shuffled(grid.empty_cells(), rng):
            spoiled = grid.with_cell(row, column, OTHER[answer[row][column]])
            if all(map(fill_hard, spoiled.lines)):
                case = _case(spoiled.rows, False)
                if 4 * size <= case.placements < MOST:
                    return case


def _needs_a_guess(rng: random.Random, solvable: bool) -> Case:
    """Return a board on which no single line forces a cell, so that even deduction must guess."""
    while True:
        grid = Grid.of(make_board(10, "expert", rng, unsolvable=not solvable))
        grid.spread(fill_hard)
        case = _case(grid.rows, solvable)
        if case.placements < MOST:
            return case


def _flawed(rng: random.Random, wanted: Callable[[list[Breach]], bool]) -> list[str]:
    """Return a full 6x6 whose broken rules are as wanted, made by swaps within columns."""
    while True:
        answer = random_solution(6, rng)
        for _ in range(40):
            grid = Grid.of(answer)
            top, bottom = shuffled(range(6), rng)[:2]
            for column in shuffled(range(6), rng)[: one_of((1, 2), rng)]:
                grid = grid.with_cell(top, column, answer[bottom][column])
                grid = grid.with_cell(bottom, column, answer[top][column])
            if wanted(broken_rules(grid.rows)):
                return grid.rows


def _one_triple(rng: random.Random, start: int) -> list[str]:
    """Return a full board whose only fault is three blues in one row, from this column on."""
    return _flawed(
        rng,
        lambda broken: (
            [(b.unit.kind, b.text.find("BBB"), "WWW" in b.text) for b in broken]
            == [("row", start, False)]
        ),
    )


def _wrong_full_boards(rng: random.Random) -> list[list[str]]:
    """Return boards that break one rule alone: in rows, in columns, and at each place in a line."""
    miscounted = _flawed(
        rng, lambda broken: {(b.rule, b.unit.kind) for b in broken} == {("count", "row")}
    )
    middle = [_one_triple(rng, 1), _recolored(_one_triple(rng, 2))]
    boards = [miscounted, *middle, *(_triple_at_the_edge(rng, end) for end in (False, True))]
    return boards + [transposed(rows) for rows in boards]


def _triple_at_the_edge(rng: random.Random, at_the_end: bool) -> list[str]:
    """Return a full 8x8 whose only fault is three alike at the start, or the end, of a row."""
    while True:
        answer = random_solution(8, rng)
        for top, bottom, left, right in product(range(8), range(8), range(3), range(3, 8)):
            if answer[top][:3].count("B") != 2 or answer[top][left] != "W":
                continue
            grid = Grid.of(answer)
            for row, column in product((top, bottom), (left, right)):
                grid = grid.with_cell(row, column, OTHER[answer[row][column]])
            broken = broken_rules(grid.rows)
            if len(broken) == 1 and re.fullmatch("BBBW(?!WW)((?!BBB|WWW).)*", grid.rows[top]):
                return _recolored([row[::-1] for row in grid.rows]) if at_the_end else grid.rows


def _triples_everywhere(rng: random.Random) -> list[list[str]]:
    """Return full 8x8 boards with one triple: each color at each start, and in each line."""
    wanted = [(row, start) for start in range(6) for row in (start, 7 - start)]
    found: dict[tuple[int, int], list[str]] = {}
    while len(found) < len(wanted):
        answer = random_solution(8, rng)
        for row, start in wanted:
            if (row, start) not in found and (rows := _with_triple(answer, row, start)):
                found[row, start] = rows
    boards = [
        found[row, start] if row == start else _recolored(found[row, start])
        for row, start in wanted
    ]
    return boards + [transposed(rows) for rows in boards]


def _with_triple(answer: Rows, row: int, start: int) -> list[str] | None:
    """Swap two pairs of cells, so that the only fault is three blues in this row, from there on."""
    for left, right in combinations(range(8), 2):
        line = list(answer[row])
        line[left], line[right] = line[right], line[left]
        runs = [(run.start(), run[0]) for run in re.finditer("B{3,}|W{3,}", "".join(line))]
        for other in range(8) if runs == [(start, "BBB")] else ():
            grid = Grid.of(answer)
            for r, c in product((row, other), (left, right)):
                grid = grid.with_cell(r, c, OTHER[answer[r][c]])
            if other != row and len(broken_rules(grid.rows)) == 1:
                return grid.rows
    return None


def _bad_given_line(rng: random.Random, view: Callable[[Rows], list[str]]) -> Case:
    """Return a 6x6 that could be solved but for one line, all of which is given."""
    while True:
        full = _one_triple(rng, one_of((1, 2), rng))
        rows = [
            row if "BBB" in row else "".join(cell if rng.random() < 0.4 else "-" for cell in row)
            for row in full
        ]
        case = _case(view(rows), False)
        if case.placements < MOST:
            return case
