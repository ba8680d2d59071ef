"""A solver that deduces before it guesses. It goes beyond the lab. See also `bit_grid`."""

from collections.abc import Iterator
from itertools import islice

from . import bit_grid
from .bit_grid import ACROSS, DIGITS


class FastSolver:
    """Solves a puzzle by naked singles, hidden singles and locked candidates, then by guessing."""

    def __init__(self, digits: str) -> None:
        """Take 81 digits in row-major order, with 0 or a dot for an open cell.

        Raises ValueError for any other text. Givens that clash simply have no solution.
        """
        if len(digits) != 81 or digits.strip(".0123456789"):
            raise ValueError(f"a puzzle is 81 digits, not {digits!r}")
        self._grid = bit_grid.encode(digits)

    def solve(self) -> str | None:
        """Return the 81 digits of a solution, or None if there is none."""
        for grid in self._search(self._grid, 0):
            return bit_grid.decode(grid)
        return None

    def count_solutions(self, limit: int = 2) -> int:
        """Return the number of solutions, or `limit` if there are at least that many."""
        return sum(1 for _ in islice(self._search(self._grid, 0), limit))

    def singles_suffice(self) -> bool:
        """Return whether naked and hidden singles alone solve or refute the puzzle."""
        grid, settled = bit_grid.find_singles(self._grid, 0)
        return grid == settled

    def _search(self, grid: int, settled: int) -> Iterator[int]:
        """Yield each solved grid: first those with a guessed candidate, then those without."""
        while True:
            grid, settled = bit_grid.find_singles(grid, settled)
            if grid == settled:
                if grid:
                    yield grid
                return
            if locked_out := bit_grid.locked_out(grid):
                grid ^= locked_out
                continue
            guess = self._choose(grid ^ settled)
            cell = DIGITS << (guess.bit_length() - 1) // ACROSS * ACROSS
            yield from self._search(grid & ~cell | guess, settled)
            grid ^= guess

    def _choose(self, open_candidates: int) -> int:
        """Return the candidate to guess: one with few rivals, in the thick of the open cells."""
        choices = (
            bit_grid.in_two_candidate_cells(open_candidates)
            or bit_grid.with_few_places(open_candidates, 2)
            or bit_grid.with_few_places(open_candidates, 3)
            or open_candidates
        )
        best, most_struck = 0, -1
        while choices:
            cell = (choices.bit_length() - 1) // ACROSS
            digits = choices >> cell * ACROSS
            choices ^= digits << cell * ACROSS
            struck = (open_candidates & bit_grid.units_of_cell(cell) * digits).bit_count()
            if struck > most_struck:
                best, most_struck = (digits & -digits) << cell * ACROSS, struck
        return best
