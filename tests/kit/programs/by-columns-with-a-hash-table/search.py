"""Backtracking."""

from hashset import HashSet


class DepthFirst:
    """Completes a grid in place."""

    def __init__(self, grid) -> None:
        self._grid = grid

    def _candidates(self, at):
        """The digits that the cell's units lack."""
        held = HashSet()
        for unit in self._grid.units(at):
            for value in unit:
                if value is not None:
                    held.add(value)
        return tuple(d for d in range(1, 10) if d not in held)

    def complete(self) -> bool:
        """Return whether the grid could be filled."""
        at = next((p for p in self._grid.positions() if self._grid[p] is None), None)
        if at is None:
            return True
        for digit in self._candidates(at):
            self._grid[at] = digit
            if self.complete():
                return True
            self._grid[at] = None
        return False
