"""Making the puzzles that the Sudoku checks use."""

import random
from collections.abc import Sequence

from labkit.chance import shuffled
from labkit.checks.cases import Case
from labkit.diagnosis.rules import Unit
from labkit.labs.sudoku.instructor.make_sudoku import (
    clashes,
    make_sudoku,
    random_grid,
    spoiled,
    with_digit,
)
from labkit.labs.sudoku.puzzles import DEAD_END, RULES
from sudoku import Board, FastSolver, Solver

MOST = 1000  # placements of the lab's search on any one puzzle, with digits upward or downward
# A search that leaves out the first or last row or column of a box comes to a wrong grid here.
WHOLE_BOX = "306980210410620759502741603105376402769254138200190560624819375901430826837562941"
# Its first cell has all nine candidates, which a list of the student's own must have room for.
WIDE_OPEN = "000000000000674258000159346028745163051986472046312985085491637039527814017863529"
# Cells side by side, at the two ends of a unit, three at once, and in two units at once.
AWKWARD_REPEATS = {
    "row": ((11, 12), (72, 80), (27, 31, 35)),
    "column": ((19, 28), (8, 80), (3, 39, 75)),
    "box": ((60, 80), (27, 37, 47), (3, 4)),
}


def sudoku_cases(rng: random.Random) -> dict[str, list[Case]]:
    """Return the groups of a case set. New cases are drawn last, so a seed keeps its old ones."""
    groups = {
        "easy": [_case(_nearly_full(rng), True) for _ in range(2)],
        "search": [_needs_search(rng, solvable=True) for _ in range(3)],
        "unsolvable": [_needs_search(rng, solvable=False)],
        "above_nine": [_above_nine(_nearly_full(rng), rng), _tenfold(random_grid(rng))],
        **{unit: [_repeat(rng, {unit}) for _ in range(2)] for unit in ("row", "column", "box")},
        "all_faults": [_above_nine("".join(_repeat(rng, {"row", "column", "box"}).rows), rng)],
    }
    for unit in RULES.units:
        groups[unit.kind].append(_repeat_in(unit, rng))
    for cell, value in ((0, "10"), (80, "99"), (80, "10")):
        values = list(_nearly_full(rng))
        groups["above_nine"].append(_case([*values[:cell], value, *values[cell + 1 :]], False))
    groups["whole_box"] = [_case(WHOLE_BOX, True, _placements(WHOLE_BOX))]
    groups["full"] = [_case(random_grid(rng), True)]
    groups["dead_end"] = [_case(DEAD_END, False)]
    for kind, places in AWKWARD_REPEATS.items():
        groups[f"more_{kind}"] = [_repeat_at(cells, "5", rng) for cells in places]
    groups["more_above_nine"] = [_above_nine(_nearly_full(rng), rng, big) for big in ("12", "100")]
    groups["wide_open"] = [_case(WIDE_OPEN, True, _placements(WIDE_OPEN))]
    return groups


def _case(puzzle: Sequence[str], solvable: bool, placements: int = 0) -> Case:
    return Case([" ".join(puzzle[at : at + 9]) for at in range(0, 81, 9)], solvable, placements)


def _placements(puzzle: str) -> int:
    """Return the placements of the lab's search, upward or downward, or at least MOST."""
    worst = 0
    for digits in (puzzle, puzzle.translate(str.maketrans("123456789", "987654321"))):
        if worst < MOST:
            solver = Solver(Board(digits))
            solver.solve()
            worst = max(worst, solver.placements)
    return worst


def _nearly_full(rng: random.Random) -> str:
    """Return a puzzle with each digit missing once, in which every open cell has one candidate."""
    while True:
        puzzle = random_grid(rng)
        for row, digit in enumerate(shuffled("123456789", rng)):
            puzzle = with_digit(puzzle, puzzle.index(digit, 9 * row), "0")
        if all(len(cell.candidates()) == 1 for cell in Board(puzzle).open_cells()):
            return puzzle


def _needs_search(rng: random.Random, solvable: bool) -> Case:
    """Return a puzzle that resists singles, but that the lab's search settles quickly."""
    while True:
        puzzle = make_sudoku("hard", rng)
        answer = FastSolver(puzzle).solve() or ""
        for index in shuffled(range(81), rng):
            fuller = with_digit(puzzle, index, answer[index])
            if puzzle.count("0") > 48 and not FastSolver(fuller).singles_suffice():
                puzzle = fuller
        for choice in [puzzle] if solvable else spoiled(puzzle, answer, rng):
            if not FastSolver(choice).singles_suffice() and (used := _placements(choice)) < MOST:
                return _case(choice, solvable, used)


def _repeat(rng: random.Random, units: set[str]) -> Case:
    """Return a puzzle with a digit repeated in exactly these units."""
    while True:
        grid = random_grid(rng)
        puzzle = "".join(digit if rng.random() < 0.6 else "0" for digit in grid)
        for index in shuffled(range(81), rng):
            for digit in shuffled("123456789", rng):
                if puzzle[index] == "0" and clashes(puzzle, index, digit) == units:
                    return _case(with_digit(puzzle, index, digit), False)


def _repeat_in(unit: Unit, rng: random.Random) -> Case:
    """Return a puzzle whose only fault is in this unit.

    The nine of a kind cover each digit and place. Two cells four apart share no other unit.
    In a row or a column neither is on the diagonal, where a test may mix up the two and be right.
    """
    cells = unit.cells[unit.index % 9], unit.cells[(unit.index + 4) % 9]
    return _repeat_at(cells, str(unit.index), rng)


def _repeat_at(cells: Sequence[int], digit: str, rng: random.Random) -> Case:
    """Return a puzzle that has a digit in just these cells."""
    grid = random_grid(rng)
    grid = grid.translate(str.maketrans(grid[cells[0]] + digit, digit + grid[cells[0]]))
    values = [digit if cell in cells else x.replace(digit, "0") for cell, x in enumerate(grid)]
    return _case(values, False)


def _above_nine(puzzle: str, rng: random.Random, value: str = "10") -> Case:
    """Return the puzzle with a value that is too great in one of its open cells."""
    values = list(puzzle.replace(" ", ""))
    values[next(i for i in shuffled(range(81), rng) if values[i] == "0")] = value
    return _case(values, False)


def _tenfold(grid: str) -> Case:
    """Return a solved grid with a 0 after its last digit, which fools reading digit by digit."""
    return _case([*grid[:80], grid[80] + "0"], False)
