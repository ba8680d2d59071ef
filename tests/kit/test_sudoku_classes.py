"""The model answer's data types and solvers."""

import ast
import doctest
import importlib
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from labkit.labs.sudoku.containers import container_uses
from labkit.labs.sudoku.instructor.make_sudoku import random_grid, spoiled
from sudoku import Board, CandidateSet, FastSolver, LinkedList, Solver, bit_grid
from support import ROOT, labkit, run, write

VALID = "003020600900305001001806400008102900700000008006708200002609500800203009005010300"
SOLVED = "483921657967345821251876493548132976729564138136798245372689514814253769695417382"


def test_the_examples_in_the_docstrings_run():
    paths = [path.relative_to(ROOT).with_suffix("") for path in ROOT.glob("sudoku/**/[a-z]*.py")]
    names = ["sudoku", *(".".join(path.parts) for path in paths)]
    results = [doctest.testmod(importlib.import_module(name)) for name in names]
    assert sum(r.failed for r in results) == 0 < sum(r.attempted for r in results)


@given(st.lists(st.tuples(st.sampled_from(["push", "append", "pop"]), st.integers(0, 5))))
def test_a_linked_list_behaves_as_a_list(operations):
    ours, theirs = LinkedList(), []
    for operation, item in operations:
        if operation != "pop":
            getattr(ours, operation)(item)
            theirs.insert(0 if operation == "push" else len(theirs), item)
        elif theirs:
            assert ours.pop() == theirs.pop(0)
        else:
            with pytest.raises(IndexError):
                ours.pop()
        assert (list(ours), len(ours), 3 in ours) == (theirs, len(theirs), 3 in theirs)
    assert [ours[index] for index in range(len(ours))] == theirs
    assert repr(ours) == f"LinkedList({theirs})"


@given(st.lists(st.tuples(st.sampled_from(["add", "discard"]), st.integers(1, 9))))
def test_a_candidate_set_behaves_as_a_set(operations):
    ours, theirs = CandidateSet(), set()
    for operation, digit in operations:
        getattr(ours, operation)(digit)
        getattr(theirs, operation)(digit)
    assert (list(ours), len(ours)) == (sorted(theirs), len(theirs))
    assert {digit for digit in range(-2, 12) if digit in ours} == theirs
    assert ours == CandidateSet(theirs)
    assert set(ours.common(CandidateSet(range(1, 8)), CandidateSet([2, 7, 9]))) == theirs & {2, 7}


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: CandidateSet([10]),
        lambda: Board("11" + "0" * 79),
        lambda: Board(VALID[1:]),
        lambda: FastSolver(VALID[:40] + "x" + VALID[41:]),
    ],
)
def test_misuse_is_a_value_error(misuse):
    with pytest.raises(ValueError):
        misuse()


@pytest.mark.parametrize(
    ("puzzle", "verdict", "placements", "left"),
    [(VALID, True, 200, SOLVED), ("5" + VALID[1:], False, 348, "5" + VALID[1:])],
)
def test_the_labs_examples(puzzle, verdict, placements, left):
    solver = Solver(Board(puzzle))
    assert (solver.solve(), solver.placements, solver.board.digits()) == (verdict, placements, left)


def test_a_progress_report_may_end_the_search(monkeypatch):
    def stop_at_100(placements):
        if placements == 100:
            raise TimeoutError

    monkeypatch.setattr("sudoku.solver.PROGRESS_EVERY", 50)
    solver = Solver(Board(VALID), stop_at_100)
    with pytest.raises(TimeoutError):
        solver.solve()
    assert solver.placements == 100
    assert 0 < solver.board.digits().count("0") < VALID.count("0")


def test_no_file_keeps_data_in_a_library_container():
    trees = {str(path): ast.parse(path.read_bytes()) for path in ROOT.glob("sudoku/**/*.py")}
    assert container_uses(trees, strict=True) == []


@pytest.mark.slow
def test_the_answer_gets_full_marks_under_the_strict_rule(tmp_path):
    points = write(tmp_path, {"strict.ini": "[rules]\ncontainers = strict"}) / "strict.ini"
    done = labkit("check", "sudoku", ROOT / "sudoku", "--seed", 1, "--points", points)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("module", ["bit_grid", "fast_solver", "notation", "relay", "section"])
def test_a_module_that_moved_to_extras_is_still_imported_by_its_old_path(module):
    done = run("-S", "-c", f"import sudoku.{module}; print(sudoku.{module}.__name__)")
    assert done.stdout.startswith("sudoku.extras.")


def test_released_uses_still_work():
    from sudoku.relay import Relay

    assert [Relay(solver, 10).solve(VALID) for solver in ("handout", "fast")] == [SOLVED] * 2
    assert list(LinkedList[int]([1, 2])) == [1, 2]
    assert list(CandidateSet([1], bits=0b101)) == [1, 2]


def test_deductions_work_on_plain_integers():
    grid, settled = bit_grid.find_singles(bit_grid.encode(VALID), 0)
    assert (bit_grid.decode(grid), settled) == (SOLVED, grid)
    grid, settled = bit_grid.find_singles(bit_grid.encode("1234567" + "0" * 74), 0)
    pair = 0b110000000 * (1 << 70 | 1 << 80)  # 8 and 9, in the last two cells of the first row
    assert bit_grid.in_two_candidate_cells(grid) == pair
    assert bit_grid.with_few_places(grid ^ settled, 2) == pair
    assert bit_grid.locked_out(grid).bit_count() == 12  # from the six cells below them in the box


def test_the_two_solvers_agree():
    rng = random.Random(1)
    counts = set()
    for _ in range(80):
        grid = random_grid(rng)
        puzzle = "".join(digit if rng.random() < 0.45 else "0" for digit in grid)
        puzzle = rng.choice([puzzle, spoiled(puzzle, grid, rng)[0]])
        board, count, fast = (
            Board(puzzle),
            FastSolver(puzzle).count_solutions(),
            FastSolver(puzzle).solve(),
        )
        assert Solver(board).solve() == (count > 0) == (fast is not None)
        if count == 1:
            assert board.digits() == fast
        if fast:
            assert all(a in ("0", b) for a, b in zip(puzzle, Board(fast).digits(), strict=True))
        counts.add(count)
    assert counts == {0, 1, 2}


def test_solutions_are_counted_exactly():
    def by_search(board):
        cell = next((cell for cell in board if not cell.digit), None)
        total = int(cell is None)
        for digit in cell.candidates() if cell else ():
            cell.place(digit)
            total += by_search(board)
            cell.clear()
        return total

    puzzle = "0" * 27 + SOLVED[27:]
    assert FastSolver(puzzle).count_solutions(10**6) == by_search(Board(puzzle)) > 10
    assert FastSolver("0" * 81).count_solutions(7) == 7
    assert FastSolver("11" + "0" * 79).count_solutions() == 0


def test_the_corpus_gets_its_verdicts(corpus):
    for puzzle, verdict, *solution in corpus("sudoku/*.tsv"):
        assert ("unsolvable", "unique", "multiple")[FastSolver(puzzle).count_solutions()] == verdict
        if verdict == "unique":
            assert [FastSolver(puzzle).solve()] == solution
