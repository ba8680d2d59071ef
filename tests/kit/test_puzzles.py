"""Solving by deduction, explaining, and making puzzles and case sets."""

import random
import re
from itertools import product

import pytest

from labkit.checks.cases import make_case_set
from labkit.labs.sudoku.instructor.make_sudoku import make_sudoku
from labkit.labs.sudoku.puzzles import RULES, first_repeat, holder, thinned
from labkit.labs.sudoku.session import case_of, is_valid, values_of
from labkit.labs.three_in_a_row.instructor.deduce import solutions
from labkit.labs.three_in_a_row.instructor.effort import plain_placements
from labkit.labs.three_in_a_row.instructor.explain import LEVELS, explain
from labkit.labs.three_in_a_row.instructor.lines import fill_easy, fill_hard, fill_medium, is_broken
from labkit.labs.three_in_a_row.instructor.make_boards import make_board
from labkit.labs.three_in_a_row.rows import broken_rules, has_equal_lines, transposed
from labkit.reference.threeInARowSolver import findSolution
from sudoku import Board as Sudoku
from sudoku import FastSolver, Solver
from support import ANSWER, BOARDS, EXAMPLE, enumerated, is_legal, labkit, random_board
from threeInARowBoard import Board


def lines(size):
    return map("".join, product("BW-", repeat=size))


@pytest.mark.parametrize(
    ("fill", "line", "filled"),
    [
        (fill_easy, "BB------", "BBW-----"),
        (fill_easy, "B-B-----", "BWB-----"),
        (fill_easy, "BB-B--", "BBWBWW"),
        (fill_easy, "B----B", "B----B"),
        (fill_medium, "B----B", "BW--WB"),
        (fill_medium, "B--WBW--B-", "B--WBW--B-"),
        (fill_hard, "B--WBW--B-", "B--WBW--BW"),
    ],
)
def test_the_rules_on_one_line(fill, line, filled):
    assert fill(line) == filled


def test_the_hard_rule_finds_all_that_the_completions_agree_on():
    legal = [line for line in lines(8) if "-" not in line and is_legal(line)]
    for line in lines(8):
        fits = [full for full in legal if re.fullmatch(line.replace("-", "."), full)]
        agreed = "".join(c[0] if len(set(c)) == 1 else "-" for c in zip(*fits, strict=True))
        assert fill_hard(line) == (agreed or None)


def test_short_lines_leave_no_room_for_the_harder_rules():
    assert all(fill_medium(line) == fill_easy(line) for line in lines(4))
    assert all(fill_hard(line) == fill_medium(line) for line in (*lines(4), *lines(6)))


def test_solutions_and_every_step_agree_with_enumeration():
    rng = random.Random(2)
    outcomes = set()
    for _ in range(150):
        rows = random_board(rng)
        answers, explanation = enumerated(rows), explain(rows)
        found = solutions(rows, limit=20)
        assert len(found) == min(20, len(answers))
        assert all(answer in answers for answer in found)
        for step in explanation.steps:
            assert all(full[r][c] == step.color for full in answers for r, c in step.cells)
        assert {"solved": len(answers) == 1, "contradiction": not answers}.get(
            explanation.outcome, True
        )
        outcomes.add(explanation.outcome)
    assert outcomes == {"solved", "stuck", "contradiction"}


def test_the_corpus_gets_its_answers_and_levels(corpus):
    for name, level, rows, answer in corpus("three-in-a-row/*.tsv"):
        assert solutions(rows.split("/")) == [answer.split("/")], name
        assert explain(rows.split("/")).level == ("medium" if level == "normal" else "easy"), name


@pytest.mark.parametrize(
    ("size", "level"), [(4, "easy"), (6, "medium"), (6, "expert"), *product([10], LEVELS)]
)
@pytest.mark.slow
def test_a_made_board_has_its_level_and_one_solution_or_none(size, level):
    rows = make_board(size, level, random.Random(3))
    explanation = explain(rows)
    assert (explanation.level, explanation.outcome) == (level, "solved")
    # If blue first and white first find the same solution, there is no other.
    swap = str.maketrans("BW", "WB")
    first, last = Board(rows), Board([row.translate(swap) for row in rows])
    assert findSolution(first) and findSolution(last)
    assert str(first).split()[1:] == str(last).translate(swap).split()[1:] == explanation.rows

    rows = make_board(size, level, random.Random(3), unsolvable=True)
    assert not any(map(is_broken, rows + transposed(rows)))
    assert not findSolution(Board(rows))
    assert explain(rows).outcome == "contradiction"


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_made_sudoku_has_its_level_and_one_solution_or_none(level):
    swap = str.maketrans("123456789", "987654321")
    for seed in range(3):
        puzzle = make_sudoku(level, random.Random(seed))
        upward, downward = Sudoku(puzzle), Sudoku(puzzle.translate(swap))
        assert Solver(upward).solve() and Solver(downward).solve()
        assert upward.digits() == downward.digits().translate(swap)
        assert FastSolver(puzzle).singles_suffice() == (level == "easy")
    assert not Solver(Sudoku(make_sudoku(level, random.Random(1), unsolvable=True))).solve()


def test_solve_prints_verdicts_and_returns_the_worst_code():
    done = labkit("solve", BOARDS / "example-6x6.in")
    assert (done.returncode, done.stdout.split()) == (0, [*ANSWER, "unique"])
    done = labkit("solve", BOARDS / "unsolvable-6x6.in", BOARDS / "allBlank14.in")
    assert done.returncode == 1
    assert re.findall("no solution|several solutions", done.stdout) == [
        "no solution",
        "several solutions",
    ]
    assert labkit("solve", "nothing.in", BOARDS / "example-6x6.in").returncode == 2


def test_explain_numbers_its_steps_and_never_guesses():
    assert explain(EXAMPLE).level == "medium"
    printed = labkit("explain", BOARDS / "example-6x6.in").stdout
    assert printed.startswith("1. B at row 4, column 3 (easy: next to a pair)")
    assert printed.split()[-6:] == ANSWER
    assert labkit("explain", BOARDS / "allBlankSix.in").stdout.startswith("The rules run out")
    assert labkit("explain", BOARDS / "unsolvable-6x6.in").returncode == 1


@pytest.mark.parametrize(
    "options",
    [
        "three-in-a-row --size 7",
        "three-in-a-row --size 32",
        "three-in-a-row --size 4 --level expert",
        "three-in-a-row --size 6 --level hard",
        "three-in-a-row --level medium --max-placements 1",
        "three-in-a-row --count 2",
        "sudoku --level medium",
        "sudoku --size 6",
    ],
)
@pytest.mark.slow
def test_generate_refuses_what_cannot_be_met(options):
    done = labkit("generate", *options.split(), "--seed", 1)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


def test_generate_overwrites_nothing_unasked(tmp_path):
    def generate(*more):
        code = labkit("generate", "sudoku", "--count", 3, "-o", tmp_path, *more).returncode
        return code, {path.read_bytes() for path in tmp_path.iterdir()}

    code, made = generate()
    assert (code, len(made)) == (0, 3)
    assert generate() == (2, made)
    assert not generate("--force")[1] & made


@pytest.mark.parametrize("seed", ["1", "2", "3"])
@pytest.mark.slow
def test_a_three_in_a_row_case_set_is_fair_and_rightly_labeled(seed):
    groups = make_case_set("three-in-a-row", seed).groups
    scored = [case for name, cases in groups.items() for case in cases if name != "stretch"]
    for view, colors in product((list, transposed), ("BW", "WB")):
        placements = [plain_placements(view(case.rows), colors, 5000) for case in scored]
        assert max(placements) < 800 and sum(placements) < 20_000
    assert all(findSolution(Board(case.rows)) == case.solvable for case in scored)
    assert all(has_equal_lines(*solutions(case.rows)) for case in groups["equal_lines"])
    assert all(len(solutions(case.rows)) == 2 for case in groups["several"])
    broken = [broken_rules(case.rows) for case in groups["wrong_full"]]
    faults = [{(breach.rule, breach.unit.kind) for breach in breaches} for breaches in broken]
    assert {fault for (fault,) in faults} == set(product(("three", "count"), ("row", "column")))


def test_a_sudoku_case_set_is_fair_and_needs_a_search():
    groups = make_case_set("sudoku", "1").groups
    for case in groups["search"] + groups["unsolvable"]:
        digits = "".join(case.rows).replace(" ", "")
        solver = Solver(Sudoku(digits))
        assert solver.solve() == case.solvable
        assert solver.placements < 1000
        assert not FastSolver(digits).singles_suffice()


def test_one_sudoku_begins_with_nine_candidates():
    (case,) = make_case_set("sudoku", "1").groups["wide_open"]
    first = next(iter(Sudoku("".join(case.rows).replace(" ", "")).open_cells()))
    assert len(first.candidates()) == 9 and case.placements < 300


@pytest.mark.parametrize("left_out", [(), (0, 1, 2), (6, 7, 8), (0, 3, 6), (2, 5, 8)])
def test_one_sudoku_is_solved_wrongly_just_if_an_edge_of_a_box_is_left_out(left_out):
    (case,) = make_case_set("sudoku", "1").groups["whole_box"]

    def solutions(cells):
        if (cell := cells.find("0")) < 0:
            yield cells
            return
        row, column, box = (unit.text(cells) for unit in RULES.units_of[cell])
        seen = row + column + "".join(box[at] for at in range(9) if at not in left_out)
        for digit in sorted(set("123456789") - set(seen)):
            yield from solutions(cells[:cell] + digit + cells[cell + 1 :])

    first, *others = solutions("".join(case.rows).replace(" ", ""))
    assert RULES.is_solution(first) == (not left_out) == (not others)


@pytest.mark.parametrize("kind", ["row", "column", "box"])
def test_a_sudoku_case_set_has_a_repeat_in_each_unit_alone_and_of_each_digit(kind):
    found = []
    for case in make_case_set("sudoku", "1").groups[kind][2:]:
        cells = "".join(case.rows).replace(" ", "")
        texts = {unit: unit.text(cells) for unit in RULES.units}
        (repeat,) = [
            (u.kind, u.index, d) for u in texts for d in "123456789" if texts[u].count(d) > 1
        ]
        found.append(repeat)
        assert kind == "box" or repeat[2] not in cells[::10]  # the diagonal
    assert found == [(kind, index, str(index)) for index in range(1, 10)]


@pytest.mark.parametrize("group", ["above_nine", "row", "column", "box", "all_faults"])
def test_a_thinned_puzzle_keeps_one_fault_and_has_no_first_move(group):
    for case in make_case_set("sudoku", "1").groups[group]:
        values = values_of(case)
        thin = thinned(values)
        assert not is_valid(case_of(thin, False)) and thin.count("0") >= 81 - 18
        assert all(holder(thin, thin.index("0"), digit) for digit in "123456789")
        assert group not in ("row", "column", "box") or first_repeat(thin) == first_repeat(values)


@pytest.mark.parametrize("kind", ["row", "column", "box"])
def test_each_awkward_repeat_is_in_its_kind_of_unit(kind):
    for case in make_case_set("sudoku", "1").groups[f"more_{kind}"]:
        broken = {one.unit.kind for one in RULES.all_breaches("".join(case.rows).replace(" ", ""))}
        assert broken == {kind} or (kind, broken) == ("box", {"row", "box"})
