"""Telling a grid from what lies around it: captions, ruled lines and empty margins.

One rule serves for rows and columns alike. Either there are just nine, or there are nine from
the first that holds something to the last. Anything else would be a guess, so it goes on to
`Validator` as it stands, and is refused there.
"""

import re
from collections.abc import Iterator
from itertools import zip_longest

from ..linked_list import LinkedList
from .notation import BREAK, DASHES, FIELDS, GAPPED, PUZZLE, ROW, SCRAP, SPACES, Notation


class Section:
    """A stretch of a file that stands apart from the rest, with any number of grids in it."""

    def __init__(self, outline: str) -> None:
        """Take the kind of each of its lines, one character a line."""
        self._outline = outline
        self._has_gaps = outline.count(GAPPED) > outline.count(ROW)

    def grids(self, lines: Iterator[Notation], most_rows: int) -> Iterator[str]:
        """Take the section's lines from `lines`, and yield its grids as `Reader` does.

        If there is no telling where a grid starts, the first `most_rows` rows count as one.
        """
        chosen = self._choose_rows()
        in_nines = self._height(chosen) % 9 == 0
        rows = LinkedList()
        for kind, line in zip(chosen, lines, strict=False):
            if kind != BREAK and len(rows) < most_rows:
                rows.append(line)
            if in_nines and len(rows) == 9:
                grid = self._grid(rows)
                in_nines = grid.partition("\n")[0].count(" ") == 8
                if in_nines:
                    yield grid
                    rows = LinkedList()
        if rows:
            yield self._grid(rows)

    def _choose_rows(self) -> str:
        """Return the outline, with a BREAK for each line that is not a row."""
        sure = self._only(PUZZLE + ROW + (GAPPED if self._has_gaps else ""))
        empty = DASHES  # the kind of line that an empty row would be
        if self._has_gaps:
            empty = FIELDS if FIELDS in self._outline else SPACES
        possible = self._only(PUZZLE + ROW + GAPPED + SCRAP + FIELDS + empty)
        start, stop = len(sure) - len(sure.lstrip()), len(sure.rstrip())
        between = (BREAK * start + possible[start:stop]).ljust(len(sure))
        for chosen in (sure, between, possible):
            if self._height(chosen) == 9:
                return chosen
        if not re.search("[PR]", sure) and self._height(self._only(GAPPED + SCRAP)) < 3:
            return self._only("")  # a caption at most
        is_enough = sure.strip() and self._height(sure) % 9 == 0
        is_whole = all(len(run) % 9 == 0 for run in sure.split())  # no doubtful line is in a grid
        return sure if is_enough and (is_whole or self._height(possible) % 9) else possible

    def _only(self, kinds: str) -> str:
        """Return the outline, with a BREAK for each line that is of none of these kinds."""
        return "".join(kind if kind in kinds else BREAK for kind in self._outline)

    def _height(self, outline: str) -> int:
        """Return the number of rows in an outline."""
        return len(outline) - outline.count(BREAK)

    def _grid(self, rows: LinkedList) -> str:
        """Return the rows' values, a row to a line."""
        if len(rows) == 1 and rows[0].values.count(" ") == 80:
            return re.sub(r"((\S+ ){8}\S+) ", r"\1\n", rows[0].values)
        in_fields = sum(row.in_fields() for row in rows)
        cells = LinkedList(row.cells() for row in rows)
        is_sheet = in_fields == len(rows)
        is_ragged = min(map(len, cells)) < max(map(len, cells))
        if is_sheet and is_ragged and not self._has_gaps:  # then a short row lacks a value
            return "\n".join(row.written_values() for row in rows)
        if (is_sheet and not is_ragged) or (self._has_gaps and not in_fields):
            if columns := self._choose_columns(cells):
                return "\n".join(row.values_at(columns) for row in rows)
            if is_sheet and (width := max(len(row.rstrip()) for row in cells)) > 9:
                return "\n".join(row.values_at(range(width)) for row in rows)  # to be refused
        return "\n".join(row.values for row in rows)

    def _choose_columns(self, cells: LinkedList) -> LinkedList:
        """Return the nine places at which the rows have their cells, or none if that is unclear."""
        columns = "".join(map(max, zip_longest(*cells, fillvalue=" ")))
        used = LinkedList(place for place, mark in enumerate(columns) if mark not in " !")
        first, last = min(used, default=0), max(used, default=0)
        if min(map(len, cells)) <= last and any(row.endswith(" ") for row in cells):
            return LinkedList()  # a row is short, and not because an editor trimmed the lines
        evenly = range(first, last + 1, max(1, (last - first) // 8))
        for places in (used, range(len(columns)), evenly):
            holds_all = len(places) == 9 and all(place in places for place in used)
            if holds_all and all(columns[place] != "!" for place in places):
                return LinkedList(places)
        return LinkedList()
