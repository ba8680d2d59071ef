"""Making a failing puzzle small enough to follow, by filling its cells while it still fails."""

from collections.abc import Callable

MOST_TRIES = 40


def shrunk(
    cells: str, filler: str, empty: str, fails: Callable[[str], bool], most_tries: int = MOST_TRIES
) -> str:
    """Return the puzzle with as many of the filler's cells given as its failure allows.

    One cell always stays empty, so that there is a search to watch.
    """
    spare = [cell for cell, symbol in enumerate(cells) if symbol == empty != filler[cell]]
    length, tries = len(spare), 0
    while length:
        length = (length + 1) // 2 if length > 1 else 1
        for group in [spare[at : at + length] for at in range(0, len(spare), length)]:
            fuller = "".join(filler[at] if at in group else old for at, old in enumerate(cells))
            if empty in fuller and (tries := tries + 1) <= most_tries and fails(fuller):
                cells = fuller
        spare = [cell for cell in spare if cells[cell] == empty]
        length = min(length, len(spare)) if length > 1 else 0
    return cells
