"""A puzzle's rules as data, which judge a finished grid here and light a broken rule in a page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Unit:
    """Cells that a rule is about, such as a row."""

    kind: str
    index: int  # as it is said, so counted from the rules' `first`
    cells: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.kind} {self.index}"

    def text(self, cells: Sequence[str]) -> str:
        """Return what it holds in this grid."""
        return "".join([cells[cell] for cell in self.cells])


@dataclass(frozen=True)
class Rule:
    """Something that no unit may hold."""

    name: str
    pattern: str  # finds it in a unit's text, from its first symbol; in Python and in JavaScript
    words: str  # to follow the unit's name, with {} for that symbol


@dataclass(frozen=True)
class Breach:
    """A unit that breaks a rule, or that has an empty cell when it should be full."""

    rule: str  # a rule's name, or "empty"
    unit: Unit
    text: str
    words: str
    cells: tuple[int, ...]  # those to blame

    def __str__(self) -> str:
        return f"{self.unit} ({self.text}) {self.words}"


@dataclass(frozen=True)
class Rules:
    """The shape and rules of a square puzzle. A grid is its cells in row-major order."""

    size: int
    symbols: str  # the first is empty
    units: tuple[Unit, ...]
    rules: tuple[Rule, ...]
    first: int = 0  # the number of the first row and column
    box: int = 0  # the side of the boxes that a drawing sets apart

    @property
    def empty(self) -> str:
        return self.symbols[0]

    @cached_property
    def units_of(self) -> list[list[Unit]]:
        """The units through each cell."""
        return [[u for u in self.units if cell in u.cells] for cell in range(self.size**2)]

    def cell_name(self, cell: int) -> str:
        """Return "row 2, column 0"."""
        return f"row {cell // self.size + self.first}, column {cell % self.size + self.first}"

    def faults(self, cells: Sequence[str]) -> list[Breach]:
        """Return all that keeps a finished grid from being a solution, or its first empty cell."""
        if self.empty in cells:
            cell = cells.index(self.empty)
            unit = self.units_of[cell][0]
            return [Breach("empty", unit, unit.text(cells), "still has an empty cell", (cell,))]
        return [breach for unit in self.units for breach in self.breaches(unit, cells)]

    def is_solution(self, cells: Sequence[str]) -> bool:
        """Return whether a grid is finished, and keeps every rule."""
        return not self.faults(cells)

    def breaches_along(
        self, start: Sequence[str], writes: Sequence[tuple[int, str]]
    ) -> Iterator[list[Breach]]:
        """Yield, for each write of a search, the rules that it takes part in breaking."""
        cells = list(start)
        for cell, symbol in writes:
            cells[cell] = symbol
            units = self.units_of[cell] if symbol != self.empty else []
            found = (breach for unit in units for breach in self.breaches(unit, cells))
            yield [breach for breach in found if cell in breach.cells]

    def breaches(self, unit: Unit, cells: Sequence[str]) -> Iterator[Breach]:
        """Yield each rule that one unit breaks."""
        text = unit.text(cells)
        for rule, pattern in self._patterns:
            if found := pattern.search(text):
                symbol = found[0][0]
                blamed = tuple(unit.cells[i] for i in range(*found.span()) if text[i] == symbol)
                yield Breach(rule.name, unit, text, rule.words.format(symbol), blamed)

    def broken_in(self, text: str) -> list[tuple[str, str]]:
        """Return the name of each rule that a unit with this text breaks, and the symbol."""
        found = ((rule, pattern.search(text)) for rule, pattern in self._patterns)
        return [(rule.name, match[0][0]) for rule, match in found if match]

    @cached_property
    def _patterns(self) -> list[tuple[Rule, re.Pattern[str]]]:
        return [(rule, re.compile(rule.pattern)) for rule in self.rules]

    def draw(self, cells: Sequence[str], marked: Sequence[int] = ()) -> list[str]:
        """Return the lines of a drawing with numbered edges, and the marked cells in brackets."""
        width = len(str(self.size - 1 + self.first))
        numbers = [str(index + self.first) for index in range(self.size)]

        def line(label: str, items: Sequence[str], first_cell: int | None) -> str:
            text = label.rjust(width)
            lit = [first_cell is not None and first_cell + i in marked for i in range(self.size)]
            for item, is_lit, was_lit in zip(
                [*items, ""], [*lit, False], [False, *lit], strict=True
            ):
                text += " [] "[is_lit + 2 * was_lit] + item.rjust(width)
            return text.rstrip()

        rows = range(0, self.size**2, self.size)
        drawn = (line(numbers[at // self.size], cells[at : at + self.size], at) for at in rows)
        return [line("", numbers, None), *drawn]


def rows_and_columns(size: int, first: int = 0) -> tuple[Unit, ...]:
    """Return the units that every square puzzle has."""
    lines = range(size)
    rows = [Unit("row", i + first, tuple(range(i * size, (i + 1) * size))) for i in lines]
    return *rows, *(Unit("column", i + first, tuple(range(i, size * size, size))) for i in lines)
