"""What a solver's writes to the board show about how it searched."""

from collections.abc import Iterator
from itertools import chain

from labkit.rows import broken_rules, split_rows
from labkit.running.runner import BoardRun


def boards_along(run: BoardRun) -> Iterator[list[str]]:
    """Yield the cells after each write. It is the same list each time."""
    cells = list("".join(run.start))
    for index, color in run.writes:
        cells[index] = color
        yield cells


def solution_passed(run: BoardRun) -> list[str] | None:
    """Return a solution that stood on the board at some moment, if one did."""
    for cells in chain([list("".join(run.start))], boards_along(run)):
        if "-" not in cells:
            rows = split_rows("".join(cells), len(run.start))
            if not broken_rules(rows):
                return rows
    return None


def backtracked(run: BoardRun) -> bool:
    """Return whether it built on a color, took all of that back, and then tried the other color."""
    path: list[int] = []  # the cells that it has filled, oldest first
    built_on: dict[int, str] = {}
    colors: dict[int, str] = {}
    for index, color in run.writes:
        if index in path:
            path.remove(index)
        if color == "-":
            continue
        if built_on.get(index, color) != color:
            return True
        if path:
            built_on[path[-1]] = colors[path[-1]]
        path.append(index)
        colors[index] = color
    return False


def first_left_behind(run: BoardRun) -> int | None:
    """Return a cell that stayed filled when the search went on from an earlier one, if any did."""
    path: list[int] = []
    stale: set[int] = set()
    for index, color in run.writes:
        stale.discard(index)
        if index in path:
            depth = path.index(index)
            stale.update(path[depth + 1 :])
            del path[depth:]
        if color != "-":
            if stale:
                return min(stale)
            path.append(index)
    return None


def rule_passed_over(run: BoardRun) -> str:
    """Return a rule that it broke and then built on, such as "three alike in a row", or ""."""
    size = len(run.start)
    later = zip(run.writes, run.writes[1:], boards_along(run), strict=False)
    for (index, color), (next_index, next_color), cells in later:
        if "-" in (color, next_color) or next_index == index:
            continue
        row = index // size * size
        for kind, line in (
            ("row", cells[row : row + size]),
            ("column", cells[index % size :: size]),
        ):
            if color * 3 in "".join(line):
                return f"three alike in a {kind}"
            if line.count(color) > size // 2:
                return f"too many of one color in a {kind}"
    return ""
