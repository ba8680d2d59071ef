"""Counting the placements that a beginner's solver needs, to keep boards fair to beginners."""

from labkit.labs.three_in_a_row.instructor.lines import is_broken
from labkit.labs.three_in_a_row.rows import Rows, transposed


def plain_placements(rows: Rows, colors: str, most: int, exhaust: bool = False) -> int:
    """Return the placements of the lab's search in row-major order, or `most` if it is more.

    A line counts as viable while it breaks no rule. With `exhaust` the search goes on past
    each solution, which bounds it for every way of choosing the first color.
    """
    rows, columns = list(rows), transposed(rows)
    empty = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "-"]
    givens_hold = not any(map(is_broken, rows + columns))
    placements = 0

    def search(depth: int) -> bool:
        nonlocal placements
        if depth == len(empty):
            return givens_hold and not exhaust
        r, c = empty[depth]
        row, column = rows[r], columns[c]
        for color in colors:
            placements += 1
            rows[r] = row[:c] + color + row[c + 1 :]
            columns[c] = column[:r] + color + column[r + 1 :]
            viable = not (is_broken(rows[r]) or is_broken(columns[c]))
            if placements >= most or (viable and search(depth + 1)):
                return True
        rows[r], columns[c] = row, column
        return False

    search(0)
    return placements


def worst_placements(rows: Rows, most: int, exhaust: bool = True) -> int:
    """Return the most placements, up to `most`, by rows or columns, from either end and color."""
    backward = [row[::-1] for row in reversed(rows)]
    worst = 0
    for view in (rows, transposed(rows), backward, transposed(backward)):
        for colors in ["BW"] if exhaust else ["BW", "WB"]:
            worst = max(worst, plain_placements(view, colors, most, exhaust))
            if worst >= most:
                return most
    return worst
