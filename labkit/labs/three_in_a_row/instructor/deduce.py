"""The deducing three-in-a-row solver. It shares nothing with the reference solution."""

import random

from labkit.labs.three_in_a_row.instructor.grid import Grid
from labkit.labs.three_in_a_row.instructor.lines import OTHER, fill_hard
from labkit.labs.three_in_a_row.rows import Rows


def solutions(rows: Rows, limit: int = 2, rng: random.Random | None = None) -> list[list[str]]:
    """Return a board's solutions, up to `limit` of them. `rng` decides which, if there are more."""
    grid = Grid.of(rows)
    if grid.spread(fill_hard) is not None:
        return []
    if grid.is_full():
        return [grid.rows]
    search = _Search(grid, limit, rng or random.Random(0))
    # One bad early guess can cost an age, so start afresh now and then, with more patience.
    patience = 100
    while not search.run(patience):
        patience += patience // 4
    return search.found


class _Search:
    """Guesses where deduction is stuck, in the lines that have caused the most dead ends."""

    def __init__(self, start: Grid, limit: int, rng: random.Random) -> None:
        self.found: list[list[str]] = []
        self._start = start
        self._limit = limit
        self._rng = rng
        self._dead_ends = [1] * len(start.lines)

    def run(self, patience: int) -> bool:
        """Search from the start. Returns False if it gave up after `patience` dead ends."""
        waiting: list[tuple[Grid, tuple[int, ...]]] = [(self._start, ())]
        while waiting and len(self.found) < self._limit:
            grid, changed = waiting.pop()
            broken = grid.spread(fill_hard, changed)
            if broken is not None:
                self._dead_ends[broken] += 1
                patience -= 1
                if patience == 0:
                    return False
            elif not grid.is_full():
                row, column = self._choose(grid)
                first = self._first_color(grid, row, column)
                for color in (OTHER[first], first):
                    guess = grid.with_cell(row, column, color)
                    waiting.append((guess, grid.lines_through(row, column)))
            elif grid.rows not in self.found:
                self.found.append(grid.rows)
        return True

    def _choose(self, grid: Grid) -> tuple[int, int]:
        """Return an empty cell whose two lines have few empty cells and many dead ends."""
        ease = [
            line.count("-") / dead_ends
            for line, dead_ends in zip(grid.lines, self._dead_ends, strict=True)
        ]
        number = min((n for n in range(len(ease)) if ease[n]), key=ease.__getitem__)
        first = grid.size if number < grid.size else 0
        places = [index for index, cell in enumerate(grid.lines[number]) if cell == "-"]
        return grid.cell_at(number, min(places, key=lambda index: ease[first + index]))

    def _first_color(self, grid: Grid, row: int, column: int) -> str:
        """Draw a color, leaning toward the one that the cell's lines have less of."""
        cells = grid.lines[row] + grid.lines[grid.size + column]
        blues_left, whites_left = (grid.size - cells.count(color) for color in "BW")
        return "B" if self._rng.random() * (blues_left + whites_left) < blues_left else "W"
