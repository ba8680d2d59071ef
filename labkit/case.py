"""One puzzle that a check uses."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    """A puzzle's rows, with or without spaces between the cells."""

    rows: list[str]
    solvable: bool
    placements: int = 0  # the most that a plain solver needs, in any usual order
