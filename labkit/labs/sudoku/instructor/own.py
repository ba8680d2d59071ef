"""Taking a puzzle of an instructor's own into the checks."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from labkit.checks.cases import Case
from labkit.errors import KitError
from labkit.labs.sudoku import LAB
from labkit.labs.sudoku.instructor.cases import _case
from sudoku import Board, FastSolver, InvalidPuzzle, Reader, Solver

PER_SECOND = 2000  # placements that even a slow program of hand-made lists gets through


def own_case(path: Path, limits: Mapping[str, float]) -> tuple[str, Case]:
    """Return a puzzle's group and case. Raises KitError if a right program could fail on it."""
    values = _values(path)
    if any(len(value) > 1 for value in values):
        return "above_nine", _case(values, False)
    puzzle = "".join(values)
    for unit in LAB.rules(9).units:
        given = [puzzle[cell] for cell in unit.cells if puzzle[cell] != "0"]
        if len(set(given)) < len(given):
            return unit.kind, _case(puzzle, False)
    most = int(PER_SECOND * limits["seconds"])
    downward = puzzle.translate(str.maketrans("123456789", "987654321"))
    placements = max(_placements(puzzle, most), _placements(downward, most))
    if placements > most:
        raise KitError(
            f"{path}: the lab's search needs over {most:,} placements on this puzzle, which a "
            f"right program may not finish in {limits['seconds']:g} seconds. Add some givens, or "
            "raise seconds under [limits]"
        )
    solvable = FastSolver(puzzle).solve() is not None
    return "search" if solvable else "unsolvable", _case(puzzle, solvable, placements)


def _values(path: Path) -> list[str]:
    """Return the 81 numbers of the one grid in a file, whether or not they keep the rules."""
    try:
        grids = list(islice(Reader(path), 2))
    except InvalidPuzzle as error:
        raise KitError(str(error)) from None
    if len(grids) > 1:
        raise KitError(f"{path} holds several puzzles. Give each a file of its own")
    values = [re.sub(r"\.0+$", "", value) for value in "".join(grids).split()]
    if len(values) != 81 or not all(map(str.isdecimal, values)):
        raise KitError(f"{path}: expected nine rows of nine numbers")
    return [str(int(value)) for value in values]


class _TooLong(Exception):
    """Ends a search that has passed its limit."""


def _placements(puzzle: str, most: int) -> int:
    """Return the placements of the lab's search, or some number above `most`."""

    def check(placements: int) -> None:
        if placements > most:
            raise _TooLong

    solver = Solver(Board(puzzle), check)
    with suppress(_TooLong):
        solver.solve()
    return solver.placements
