"""A solver that deduces before it guesses. It goes beyond the lab. See also `bit_grid`."""

from collections.abc import Iterator
from itertools import islice

from . import bit_grid
from .bit_grid import ACROSS, DIGITS, BitGrid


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
        for grid in self._search(BitGrid(self._grid)):
            return bit_grid.decode(grid)
        return None

    def count_solutions(self, limit: int = 2) -> int:
        """Return the number of solutions, or `limit` if there are at least that many."""
        return sum(1 for _ in islice(self._search(BitGrid(self._grid)), limit))

    def singles_suffice(self) -> bool:
        """Return whether naked and hidden singles alone solve or refute the puzzle."""
        grid = BitGrid(self._grid)
        grid.fill_singles()
        return grid.candidates == grid.settled

    def _search(self, grid: BitGrid) -> Iterator[int]:
        """Yield each solved grid: first those with a guessed candidate, then those without."""
        while True:
            grid.fill_singles()
            if grid.candidates == grid.settled:
                if grid.candidates:
                    yield grid.candidates
                return
            if locked_out := grid.locked_out():
                grid.candidates ^= locked_out
                continue
            guess = self._choose(grid)
            cell = DIGITS << (guess.bit_length() - 1) // ACROSS * ACROSS
            yield from self._search(BitGrid(grid.candidates & ~cell | guess, grid.settled))
            grid.candidates ^= guess

    def _choose(self, grid: BitGrid) -> int:
        """Return the candidate to guess: one with few rivals, in the thick of the open cells."""
        open_candidates = grid.candidates ^ grid.settled
        choices = (
            grid.in_two_candidate_cells()
            or grid.with_few_places(2)
            or grid.with_few_places(3)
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
