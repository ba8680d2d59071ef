"""Solving a three-in-a-row board as a person would: the easiest rule first, with the reason."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from labkit.labs.three_in_a_row.instructor.grid import Grid
from labkit.labs.three_in_a_row.instructor.lines import (
    OTHER,
    fill_hard,
    is_broken,
    last_one_stretch,
)
from labkit.labs.three_in_a_row.rows import Rows

LEVELS = ("easy", "medium", "hard", "expert")
COLOR = {"B": "blue", "W": "white"}

Cell = tuple[int, int]


@dataclass(frozen=True)
class Step:
    """One deduction: these cells get this color, because of those cells."""

    level: str
    rule: str
    cells: list[Cell]
    color: str
    because: list[Cell]
    sentence: str
    line: int = 0  # the one to look at: a row's number, or the size plus a column's


@dataclass(frozen=True)
class Explanation:
    """The steps, the board that they lead to, and how they end."""

    steps: list[Step]
    rows: list[str]
    outcome: str  # "solved", "stuck" or "contradiction"
    ending: str
    ending_cells: list[Cell]

    @property
    def level(self) -> str:
        """The hardest level among the steps."""
        return _hardest(self.steps)


def explain(rows: Rows) -> Explanation:
    """Return the deductions that a board allows. None of them is a guess."""
    grid = Grid.of(rows)
    steps: list[Step] = []
    while True:
        step = None
        broken = next((n for n, line in enumerate(grid.lines) if is_broken(line)), None)
        if broken is None:
            step = next(_simple_steps(grid), None)
        if broken is None and step is None:
            broken = next((n for n, line in enumerate(grid.lines) if not fill_hard(line)), None)
        if broken is not None:
            ending = f"Contradiction: {_fault(grid, broken)}. The board has no solution."
            cells = _cells(grid, broken, range(grid.size))
            return Explanation(steps, grid.rows, "contradiction", ending, cells)
        if grid.is_full():
            return Explanation(steps, grid.rows, "solved", f"Solved. Level: {_hardest(steps)}.", [])
        step = step or next(_every_completion(grid), None) or _supposition(grid)
        if step is None:
            cells = grid.empty_cells()
            ending = (
                f"The rules run out with {len(cells)} cells empty, the first at "
                f"{cell_name(cells[0])}. Going on would take a guess."
            )
            return Explanation(steps, grid.rows, "stuck", ending, cells)
        steps.append(step)
        for row, column in step.cells:
            grid = grid.with_cell(row, column, step.color)


def cell_name(cell: Cell) -> str:
    """Return a cell's name for people, who count from 1."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def _simple_steps(grid: Grid) -> Iterator[Step]:
    """Yield the easy steps that apply, then the medium ones."""
    for rule in (_beside_two, _half, _last_one):
        for number, line in enumerate(grid.lines):
            if "-" in line:
                for color in "BW":
                    yield from rule(grid, number, color)


def _beside_two(grid: Grid, number: int, color: str) -> Iterator[Step]:
    """Next to a pair, or between two alike, goes the other color."""
    for pattern in (f"{color}{color}-", f"-{color}{color}", f"{color}-{color}"):
        start = grid.lines[number].find(pattern)
        if start < 0:
            continue
        three = _cells(grid, number, range(start, start + 3))
        cell = three.pop(pattern.index("-"))
        between = pattern[1] == "-"
        sentence = (
            f"{cell_name(cell).capitalize()} is {'between' if between else 'next to'} two "
            f"{COLOR[color]}s in {_line_name(grid, number)}, and three alike are not allowed, "
            f"so it is {COLOR[OTHER[color]]}."
        )
        rule = "between two alike" if between else "next to a pair"
        yield Step("easy", rule, [cell], OTHER[color], three, sentence, number)


def _half(grid: Grid, number: int, color: str) -> Iterator[Step]:
    """Once a color has its half of a line, the rest is the other color."""
    line = grid.lines[number]
    if line.count(color) == grid.size // 2:
        sentence = (
            f"{_line_name(grid, number).capitalize()} is already half {COLOR[color]}, "
            f"so {_being(grid, number, _places(line, '-'))} {COLOR[OTHER[color]]}."
        )
        cells, because = (_cells(grid, number, _places(line, mark)) for mark in ("-", color))
        yield Step("easy", "half of the line", cells, OTHER[color], because, sentence, number)


def _last_one(grid: Grid, number: int, color: str) -> Iterator[Step]:
    """A color's last cell is needed in one stretch, so it goes nowhere else."""
    line = grid.lines[number]
    if found := last_one_stretch(line, color):
        stretch, places = found
        outside = [index for index in _places(line, "-") if index not in places]
        if outside:
            across = "column" if number < grid.size else "row"
            where = _numbers([index for index in places if line[index] == "-"], "or")
            other = COLOR[OTHER[color]]
            sentence = (
                f"{_line_name(grid, number).capitalize()} has one {COLOR[color]} left, which must "
                f"go in {across} {where} to keep three {other}s out of {across}s {stretch[0] + 1} "
                f"to {stretch[-1] + 1}, so {_being(grid, number, outside)} {other}."
            )
            cells = _cells(grid, number, outside)
            because = _cells(grid, number, [*_places(line, color), *stretch])
            yield Step(
                "medium", "the last of a color", cells, OTHER[color], because, sentence, number
            )


def _every_completion(grid: Grid) -> Iterator[Step]:
    """A cell that is the same in every completion of its line has that color."""
    for number, line in enumerate(grid.lines):
        filled = fill_hard(line) or line
        for color in "BW":
            if forced := [index for index in _places(line, "-") if filled[index] == color]:
                sentence = (
                    f"Every way to complete {_line_name(grid, number)} ({line}) agrees that "
                    f"{_being(grid, number, forced)} {COLOR[color]}."
                )
                cells, because = (
                    _cells(grid, number, forced),
                    _cells(grid, number, range(grid.size)),
                )
                yield Step(
                    "hard", "every completion agrees", cells, color, because, sentence, number
                )


def _supposition(grid: Grid) -> Step | None:
    """Return the supposition that meets a contradiction after the fewest forced cells, if any."""
    failures = []
    for cell in grid.empty_cells():
        for color in "BW":
            trial = grid.with_cell(*cell, color)
            broken = trial.spread(fill_hard, grid.lines_through(*cell))
            if broken is not None:
                failures.append(("".join(trial.rows).count("-"), cell, color, trial, broken))
    if not failures:
        return None
    _, cell, color, trial, broken = max(failures, key=lambda failure: failure[0])
    forced = [(r, c) for r, c in grid.empty_cells() if trial.lines[r][c] != "-" and (r, c) != cell]
    sentence = (
        f"If {cell_name(cell)} were {COLOR[color]}, the easier rules would fill {len(forced)} more "
        f"until {_fault(trial, broken)}, so it is {COLOR[OTHER[color]]}."
    )
    because = forced + _cells(grid, broken, range(grid.size))
    return Step("expert", "suppose a color", [cell], OTHER[color], because, sentence, cell[0])


def _fault(grid: Grid, number: int) -> str:
    """Return what is wrong with a line that cannot be completed."""
    line = grid.lines[number]
    name = f"{_line_name(grid, number)} ({line})"
    for color in "BW":
        if color * 3 in line:
            return f"{name} has three {COLOR[color]}s side by side"
        if line.count(color) > grid.size // 2:
            return f"{name} is more than half {COLOR[color]}"
    return f"{name} cannot be completed"


def _hardest(steps: list[Step]) -> str:
    return max((step.level for step in steps), key=LEVELS.index, default="easy")


def _line_name(grid: Grid, number: int) -> str:
    return f"row {number + 1}" if number < grid.size else f"column {number - grid.size + 1}"


def _being(grid: Grid, number: int, places: list[int]) -> str:
    """Return "row 2, column 1 is" or "row 2, columns 1 and 4 are", for places in a line."""
    if len(places) == 1:
        return f"{cell_name(grid.cell_at(number, places[0]))} is"
    across = "columns" if number < grid.size else "rows"
    return f"{_line_name(grid, number)}, {across} {_numbers(places, 'and')} are"


def _numbers(places: list[int], joiner: str) -> str:
    *others, last = (str(index + 1) for index in places)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def _places(line: str, mark: str) -> list[int]:
    return [index for index, cell in enumerate(line) if cell == mark]


def _cells(grid: Grid, number: int, places: Iterable[int]) -> list[Cell]:
    return [grid.cell_at(number, index) for index in places]
