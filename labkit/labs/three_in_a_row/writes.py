"""What a solver's writes to the board show about how it searched."""

from collections.abc import Iterator
from itertools import chain

from labkit.labs.three_in_a_row.rows import broken_rules, split_rows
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
    return next((rule for _, _, rule, _ in _placements_in_vain(run)), "")


def rule_searched_past(run: BoardRun) -> str:
    """Return a rule that stayed broken while it tried both colors in a later cell, or "".

    Filling in forced cells before the next check is not that.
    """
    tried: dict[tuple[int, int], str] = {}
    for index, color, rule, broken_at in _placements_in_vain(run):
        if tried.setdefault((broken_at, index), color) != color:
            return rule
    return ""


def _placements_in_vain(run: BoardRun) -> Iterator[tuple[int, str, str, int]]:
    """Yield each placement made under a broken rule, the rule, and the step that broke it."""
    size = len(run.start)
    rule, culprit, broken_at = "", -1, 0
    for step, cells in enumerate(boards_along(run)):
        index, color = run.writes[step]
        if index == culprit:
            rule = ""
        if color == "-":
            continue
        if rule:
            yield index, color, rule, broken_at
            continue
        culprit, broken_at, first = index, step, index // size * size
        lines = {"row": cells[first : first + size], "column": cells[index % size :: size]}
        for kind, line in lines.items():
            if color * 3 in "".join(line):
                rule = f"three alike in a {kind}"
            elif line.count(color) > size // 2:
                rule = f"too many of one color in a {kind}"
