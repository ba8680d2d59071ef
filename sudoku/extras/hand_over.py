"""The choice between the lab's search and the fast solver."""

import sys
from collections.abc import Callable

from .fast_solver import FastSolver

Search = Callable[[str, Callable[[int], None]], str | None]
"""Takes 81 digits and a function to report placements to, and returns a solution or None."""


class _TooSlow(Exception):
    """Ends the lab's search so that the fast solver can finish."""


class HandOver:
    """Runs the lab's search, and passes a puzzle to `FastSolver` when that would seem to hang."""

    def __init__(self, solver: str, patience: int) -> None:
        """Choose who solves: "handout" (the lab's search), "fast", or "auto" (each in turn).

        After every `patience` placements, "handout" reports its progress and "auto" hands over.
        Raises ValueError for any other solver.
        """
        if solver not in ("auto", "handout", "fast"):
            raise ValueError(f"the solver is auto, handout or fast, not {solver!r}")
        self._solver = solver
        self._patience = patience
        self._handed_over = False

    def start_afresh(self) -> None:
        """Undo a hand-over. It lasts until then, since one file's puzzles are alike in hardness."""
        self._handed_over = False

    def run(self, search: Search, digits: str) -> str | None:
        """Return the 81 digits of a solution, or None if there is none."""
        if self._solver != "fast" and not self._handed_over:
            try:
                return search(digits, self._on_progress)
            except _TooSlow:
                self._handed_over = True
        return FastSolver(digits).solve()

    def _on_progress(self, placements: int) -> None:
        """Tell the user of a long search, and end it if another solver may take over."""
        if placements % self._patience:
            return
        if self._solver == "handout":
            print(f"Searching: {placements:,} placements", file=sys.stderr)
            return
        print(f"After {placements:,} placements, the fast solver takes over.", file=sys.stderr)
        raise _TooSlow
