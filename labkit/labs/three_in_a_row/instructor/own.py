"""Taking a board of an instructor's own into the checks."""

from collections.abc import Mapping
from pathlib import Path

from labkit.checks.cases import Case
from labkit.errors import KitError
from labkit.labs.three_in_a_row import LAB
from labkit.labs.three_in_a_row.instructor.deduce import solutions
from labkit.labs.three_in_a_row.instructor.effort import worst_placements

MOST_EMPTY = 400  # Python allows 1,000 calls within each other, and a solver may make two a cell


def own_case(path: Path, limits: Mapping[str, float]) -> tuple[str, Case]:
    """Return a board's group and case. Raises KitError if a right solver could fail on it."""
    rows = LAB.read_puzzle(path)
    empty = "".join(rows).count("-")
    if empty > MOST_EMPTY:
        raise KitError(f"{path}: with over {MOST_EMPTY} empty cells, a solver may recurse too deep")
    most = int(limits["placements"] / max(limits["pruning_leeway"], 1))
    placements = worst_placements(rows, most + 1, exhaust=False)
    if placements > most:
        raise KitError(
            f"{path}: a plain solver may need over {most:,} placements on this board, which is too "
            f"near the limit of {limits['placements']:,.0f}. Add some givens, or raise placements "
            "under [limits]"
        )
    solvable = bool(solutions(rows, limit=1))
    if not empty:
        group = "right_full" if solvable else "wrong_full"
    elif solvable:
        group = "small" if len(rows) <= 6 else "large"
    else:
        group = "unsolvable"
    return group, Case(rows, solvable, placements)
