"""Making three-in-a-row boards: start from a solution, and take away what the rules can restore."""

import random
from itertools import product

from labkit.chance import shuffled
from labkit.errors import KitError
from labkit.labs.three_in_a_row.instructor.deduce import solutions
from labkit.labs.three_in_a_row.instructor.effort import worst_placements
from labkit.labs.three_in_a_row.instructor.explain import LEVELS
from labkit.labs.three_in_a_row.instructor.grid import Grid
from labkit.labs.three_in_a_row.instructor.lines import (
    OTHER,
    Fill,
    fill_easy,
    fill_hard,
    fill_medium,
    is_broken,
)
from labkit.labs.three_in_a_row.rows import Rows

FILLS: dict[str, Fill] = {
    "easy": fill_easy,
    "medium": fill_medium,
    "hard": fill_hard,
    "expert": fill_hard,
}
# On shorter lines than these, a level's rule finds nothing that the easier rules do not.
SMALLEST = {"medium": 6, "hard": 8}
ATTEMPTS = 4000  # an expert 6x6, the rarest kind that exists, takes a few hundred


def random_solution(size: int, rng: random.Random) -> list[str]:
    """Return a full board that keeps the rules."""
    return solutions(["-" * size] * size, limit=1, rng=rng)[0]


def make_board(
    size: int, level: str, rng: random.Random, unsolvable: bool = False, under: int | None = None
) -> list[str]:
    """Return a board with one solution, or with none, that needs rules of exactly this level.

    With `under`, a plain solver takes fewer placements than that. Raises KitError for what
    cannot be met.
    """
    if size % 2 or not 4 <= size <= 30:
        raise KitError(f"the size must be even and from 4 to 30, not {size}")
    if level not in LEVELS:
        raise KitError(f"the level is one of {', '.join(LEVELS)}, not {level}")
    easier = None if level == "easy" else FILLS[LEVELS[LEVELS.index(level) - 1]]
    too_slow = 0
    for _ in range(ATTEMPTS if size >= SMALLEST.get(level, 4) else 0):
        answer = random_solution(size, rng)
        grid = _thinned(Grid.of(answer), level, rng)
        if easier and _settles(grid, easier):
            continue
        puzzle = _spoiled(grid, answer, easier, rng) if unsolvable else grid
        if puzzle and under is not None:
            puzzle = _eased(puzzle, answer, easier, under, rng)
            too_slow += not puzzle
        if puzzle:
            return puzzle.rows
        if too_slow == 10:
            raise KitError(f"no {level} {size}x{size} board was found under {under} placements")
    raise KitError(
        f"no {level} {size}x{size} board can be made: a board so small leaves no room "
        "for that level's rule. Try a larger size or an easier level."
    )


def _thinned(grid: Grid, level: str, rng: random.Random) -> Grid:
    """Return a full grid less every cell that this level's rules can deduce from those left."""
    fill = FILLS[level]
    cells = shuffled(product(range(grid.size), repeat=2), rng)
    for row, column in cells:
        thinner = grid.with_cell(row, column, "-")
        # If this cell comes back, so does all that the grid allowed before. Often its own two
        # lines are enough, which is much cheaper to try than the whole grid.
        for changed in (grid.lines_through(row, column), None):
            trial = Grid(thinner.lines.copy())
            trial.spread(fill, changed)
            if trial.lines[row][column] != "-":
                grid = thinner
                break
    if level == "expert":
        for row, column in cells:
            color = grid.lines[row][column]
            if color != "-" and grid.with_cell(row, column, OTHER[color]).spread(fill) is not None:
                grid = grid.with_cell(row, column, "-")
    return grid


def _settles(grid: Grid, fill: Fill) -> bool:
    """Return whether these rules alone fill the grid or meet a contradiction."""
    trial = Grid(grid.lines.copy())
    return trial.spread(fill) is not None or trial.is_full()


def _spoiled(grid: Grid, answer: Rows, easier: Fill | None, rng: random.Random) -> Grid | None:
    """Return the puzzle with a wrong given that neither clashes nor falls to the easier rules."""
    for row, column in shuffled(grid.empty_cells(), rng):
        spoiled = grid.with_cell(row, column, OTHER[answer[row][column]])
        if _keeps_its_level(spoiled, easier):
            return spoiled
    return None


def _eased(
    grid: Grid, answer: Rows, easier: Fill | None, under: int, rng: random.Random
) -> Grid | None:
    """Return the puzzle with more givens, so that a plain solver stays under so many placements."""
    cells = shuffled(grid.empty_cells(), rng)
    while worst_placements(grid.rows, under, exhaust=False) >= under:
        if not cells:
            return None
        for row, column in cells[: grid.size // 2]:
            fuller = grid.with_cell(row, column, answer[row][column])
            if _keeps_its_level(fuller, easier) and not fuller.is_full():
                grid = fuller
        del cells[: grid.size // 2]
    return grid


def _keeps_its_level(grid: Grid, easier: Fill | None) -> bool:
    return not any(map(is_broken, grid.lines)) and not (easier and _settles(grid, easier))
