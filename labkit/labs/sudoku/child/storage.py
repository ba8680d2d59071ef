"""Telling where a program keeps each cell, so that the parent can see which ones a line reads."""

from __future__ import annotations

from labkit.labs.sudoku.child.grids import MOST_VALUES, layouts
from labkit.running.child.evaluations import LOG
from labkit.running.child.report import Run, send
from labkit.running.child.values import PLAIN, attributes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    Cells = list[tuple[int, str, str]]  # for each: its holder's id, its key there, and its value

MOST_GRIDS = 60
FEWEST_AGREEING = 8  # givens, for a grid to be taken as a misreading of the puzzle


def send_grids() -> None:
    """Report each grid that has all of the puzzle's givens, or else the one that has most."""
    givens = [(cell, value) for cell, value in enumerate(Run.job["puzzle"]) if value != "0"]
    found: list[tuple[int, int, Cells]] = []
    for identity, value in list(LOG.objects.items()):
        if len(found) < MOST_GRIDS:
            ways = [_best_layout(values, givens) for values in _flattened(value)]
            found += [(agreeing, identity, cells) for agreeing, cells in sorted(ways)[-1:]]
    read = [
        grid for grid in found if grid[0] >= FEWEST_AGREEING and not _is_the_files_words(grid[1])
    ]
    found = read or found
    whole = [grid for grid in found if grid[0] == len(givens)]
    for agreeing, identity, cells in whole or sorted(found)[-1:]:
        if agreeing >= FEWEST_AGREEING:
            send(("grid", identity, cells))


def _is_the_files_words(identity: int) -> bool:
    """Return whether a list may be only a step on the way from the file to the grid."""
    values: Any = LOG.objects[identity]
    return all(type(value) is str for value in values)


def _flattened(grid: Any) -> Iterator[Cells]:
    """Yield the values of a list, or of a list of lists: as they are, or by each attribute."""
    if type(grid) not in (list, tuple) or not 9 <= len(grid) <= MOST_VALUES:
        return
    rows = [row for row in grid if type(row) in (list, tuple)] or [grid]
    items = [(row, index, item) for row in rows for index, item in enumerate(row[:MOST_VALUES])]
    if not 81 <= len(items) <= MOST_VALUES:
        return
    if all(type(item) in PLAIN for _, _, item in items):
        yield [(id(row), str(index), str(item)) for row, index, item in items]
        return
    held = [(item, attributes(item)) for _, _, item in items]
    for name in held[-1][1]:
        if all(type(parts.get(name)) in PLAIN for _, parts in held):
            yield [(id(item), name, str(parts.get(name))) for item, parts in held]


def _best_layout(values: Cells, givens: list[tuple[int, str]]) -> tuple[int, Cells]:
    """Return how many givens the values agree with at best, and the cells in that order."""
    most, best = -1, values[:81]
    for start, places in layouts(len(values)):
        agreeing = sum([values[start + places[cell]][2] == value for cell, value in givens])
        if agreeing > most:
            most, best = agreeing, [values[start + place] for place in places]
        if most == len(givens):
            break
    return most, best
