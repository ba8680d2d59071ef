"""A board under deduction: what one line learns is spread to the lines that it crosses."""

from __future__ import annotations

from collections.abc import Iterable

from labkit.labs.three_in_a_row.instructor.lines import Fill, fill_easy
from labkit.labs.three_in_a_row.rows import Rows, transposed


class Grid:
    """A board held as 2n lines: its rows, numbered from 0, then its columns, numbered from n."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.size = len(lines) // 2

    @classmethod
    def of(cls, rows: Rows) -> Grid:
        """Return the grid with these rows."""
        return cls([*rows, *transposed(rows)])

    @property
    def rows(self) -> list[str]:
        return self.lines[: self.size]

    def is_full(self) -> bool:
        return not any("-" in row for row in self.rows)

    def empty_cells(self) -> list[tuple[int, int]]:
        """Return the row and column of each empty cell, in row-major order."""
        cells = range(self.size)
        return [(r, c) for r in cells for c in cells if self.lines[r][c] == "-"]

    def cell_at(self, line: int, index: int) -> tuple[int, int]:
        """Return the row and column of a place in a line."""
        return (line, index) if line < self.size else (index, line - self.size)

    def lines_through(self, row: int, column: int) -> tuple[int, int]:
        """Return the numbers of a cell's two lines."""
        return row, self.size + column

    def with_cell(self, row: int, column: int, color: str) -> Grid:
        """Return a copy with one cell changed."""
        lines = self.lines.copy()
        for line, index in ((row, column), (self.size + column, row)):
            lines[line] = lines[line][:index] + color + lines[line][index + 1 :]
        return Grid(lines)

    def spread(self, fill: Fill, changed: Iterable[int] | None = None) -> int | None:
        """Apply `fill` in place until nothing changes, starting from some lines or from all.

        Returns the number of a line that cannot be completed, or None if there is none.
        """
        lines, size = self.lines, self.size
        # The easy rules cost far less than `fill`, so they get the first look at each change.
        # Dicts, not sets: their order is the same on every Python, and so is a seed's puzzle.
        for_easy: dict[int, None] = dict.fromkeys(range(2 * size) if changed is None else changed)
        for_fill = for_easy.copy()
        while for_easy or for_fill:
            easy = bool(for_easy)
            waiting = for_easy or for_fill
            number = next(iter(waiting))
            del waiting[number]
            before = lines[number]
            after = fill_easy(before) if easy or "-" not in before else fill(before)
            if after is None:
                return number
            if after == before:
                continue
            lines[number] = after
            place, first = (number, size) if number < size else (number - size, 0)
            for crossing, old, new in zip(range(first, first + size), before, after, strict=True):
                if old != new:
                    line = lines[crossing]
                    lines[crossing] = line[:place] + new + line[place + 1 :]
                    for_easy[crossing] = for_fill[crossing] = None
        return None
