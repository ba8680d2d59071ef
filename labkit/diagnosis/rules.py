"""A puzzle's rules as data, which judge a finished grid here and light a broken rule in a page."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import itemgetter

MOST_TEXTS = 8192  # of units, whose broken rules are remembered


@dataclass(frozen=True)
class Unit:
    """Cells that a rule is about, such as a row."""

    kind: str
    index: int  # as it is said, so counted from the rules' `first`
    cells: tuple[int, ...]

    def __str__(self) -> str:
        return f"{self.kind} {self.index}"

    def __hash__(self) -> int:
        return hash((self.kind, self.index))  # a course's own lab may give its cells as a list

    def text(self, cells: Sequence[str]) -> str:
        """Return what it holds in this grid."""
        return "".join(self._pick(cells))

    @cached_property
    def _pick(self) -> Callable[[Sequence[str]], Sequence[str]]:
        return itemgetter(*self.cells)


@dataclass(frozen=True)
class Pair(Unit):
    """Two units of one kind, for a rule about both. Their cells follow each other."""

    second: int  # the index of the other

    def __str__(self) -> str:
        return f"{self.kind}s {self.index} and {self.second}"


@dataclass(frozen=True)
class Rule:
    """Something that no unit may hold. No later placement may be able to put it right."""

    name: str
    pattern: str  # finds it in a unit's text, from its first symbol; in Python and in JavaScript
    words: str  # to follow the unit's name, with {} for that symbol
    kinds: Sequence[str] = ()  # of the units that it is about, if not all
    pairs: bool = False  # it is about two units of one kind, whose texts a space joins

    def is_about(self, unit: Unit) -> bool:
        return not self.kinds or unit.kind in self.kinds


# A rule, its pattern, and where a text breaks it. One about pairs has yet to meet the other text.
Suspect = tuple[Rule, re.Pattern[str], re.Match[str] | None]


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
    one_in: str = ""  # the kind of unit that takes one symbol, if the other cells stay empty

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

    @cached_property
    def choices(self) -> list[tuple[int, ...]]:
        """What a search decides in turn: each is the cells of which one takes a symbol."""
        if self.one_in:
            return [unit.cells for unit in self.units if unit.kind == self.one_in]
        return [(cell,) for cell in range(self.size**2)]

    @cached_property
    def choice_of(self) -> dict[int, tuple[int, ...]]:
        """The choice that each cell is a part of."""
        alone: dict[int, tuple[int, ...]] = {cell: (cell,) for cell in range(self.size**2)}
        return alone | {cell: choice for choice in self.choices for cell in choice}

    def open_choices(self, cells: Sequence[str]) -> Iterator[tuple[int, ...]]:
        """Yield the choices that are still to be made on a grid."""
        for choice in self.choices:
            if all(cells[cell] == self.empty for cell in choice):
                yield choice

    def is_full(self, cells: Sequence[str]) -> bool:
        """Return whether nothing is left to place."""
        return not any(self.open_choices(cells)) if self.one_in else self.empty not in cells

    def faults(self, cells: Sequence[str]) -> list[Breach]:
        """Return all that keeps a finished grid from being a solution, or its first open choice."""
        if self.is_full(cells):
            return list(self.all_breaches(cells))
        choice = next(self.open_choices(cells))
        unit = next(unit for unit in self.units_of[choice[0]] if self.one_in in ("", unit.kind))
        words = "is still empty" if self.one_in else "still has an empty cell"
        return [Breach("empty", unit, unit.text(cells), words, choice)]

    def all_breaches(self, cells: Sequence[str]) -> Iterator[Breach]:
        """Yield each rule that is broken anywhere on a grid."""
        for unit in self.units:
            for breach in self.breaches(unit, cells):
                if breach.unit.index == unit.index:  # a pair is found from both of its sides
                    yield breach

    def is_solution(self, cells: Sequence[str]) -> bool:
        """Return whether a grid is finished, and keeps every rule."""
        return self.is_full(cells) and not any(self.all_breaches(cells))

    def breaches_along(
        self, start: Sequence[str], writes: Sequence[tuple[int, str]]
    ) -> Iterator[list[Breach]]:
        """Yield, for each write of a search, the rules that it takes part in breaking."""
        cells, empty = list(start), self.empty
        for cell, symbol in writes:
            cells[cell] = symbol
            units = self.units_of[cell] if symbol != empty else ()
            suspects = [unit for unit in units if self._suspects(unit.text(cells))]
            yield [
                breach
                for unit in suspects
                for breach in self.breaches(unit, cells)
                if cell in breach.cells
            ]

    def breaches_through(self, cell: int, cells: Sequence[str]) -> Iterator[Breach]:
        """Yield each rule that a unit through this cell breaks."""
        for unit in self.units_of[cell]:
            yield from self.breaches(unit, cells)

    def breaches(self, unit: Unit, cells: Sequence[str]) -> Iterator[Breach]:
        """Yield each rule that one unit breaks, alone or with another."""
        text = unit.text(cells)
        for rule, pattern, found in self._suspects(text):
            if found is None:
                yield from self._pair_breaches(rule, pattern, unit, cells)
            elif rule.is_about(unit):
                yield _breach(rule.name, rule.words, unit, found)

    def _pair_breaches(
        self, rule: Rule, pattern: re.Pattern[str], unit: Unit, cells: Sequence[str]
    ) -> Iterator[Breach]:
        text = unit.text(cells)
        for other in self.units if rule.is_about(unit) else ():
            if other.kind != unit.kind or other.index == unit.index:
                continue
            if unit.index < other.index:
                first, second, both = unit, other, f"{text} {other.text(cells)}"
            else:
                first, second, both = other, unit, f"{other.text(cells)} {text}"
            if pattern.search(both):
                pair = Pair(unit.kind, first.index, first.cells + second.cells, second.index)
                filled = tuple(cell for cell in pair.cells if cells[cell] != self.empty)
                yield Breach(rule.name, pair, both, rule.words, filled)

    def broken_in(self, text: str) -> list[tuple[str, str]]:
        """Return the name of each rule that a unit with this text breaks, and the symbol."""
        return [(rule.name, found[0][0]) for rule, _, found in self._suspects(text) if found]

    @cached_property
    def _suspects(self) -> Callable[[str], list[Suspect]]:
        """Gives the rules that a unit's text may break. A search meets the same few texts often."""
        patterns = [(rule, re.compile(rule.pattern)) for rule in self.rules]

        @lru_cache(maxsize=MOST_TEXTS)
        def suspects(text: str) -> list[Suspect]:
            found: list[Suspect] = []
            for rule, pattern in patterns:
                if rule.pairs:
                    found.append((rule, pattern, None))
                elif match := pattern.search(text):
                    found.append((rule, pattern, match))
            return found

        return suspects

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


@lru_cache(maxsize=MOST_TEXTS)
def _breach(rule: str, words: str, unit: Unit, found: re.Match[str]) -> Breach:
    """Return what a match in a unit's text means. A search that runs away meets it often."""
    text, symbol = found.string, found[0][0]
    blamed = tuple(unit.cells[at] for at in range(*found.span()) if text[at] == symbol)
    return Breach(rule, unit, text, words.format(symbol), blamed)


def rows_and_columns(size: int, first: int = 0) -> tuple[Unit, ...]:
    """Return the units that every square puzzle has."""
    lines = range(size)
    rows = [Unit("row", i + first, tuple(range(i * size, (i + 1) * size))) for i in lines]
    return *rows, *(Unit("column", i + first, tuple(range(i, size * size, size))) for i in lines)


def diagonals(size: int) -> list[Unit]:
    """Return every diagonal of two cells or more, each named by the cells at its ends."""
    found = []
    for direction in (1, -1):
        lines: dict[int, list[int]] = {}
        for cell in range(size * size):
            row, column = divmod(cell, size)
            lines.setdefault(column - direction * row, []).append(cell)
        found += [tuple(cells) for cells in lines.values() if len(cells) > 1]
    return [_Diagonal("diagonal", index, cells, size) for index, cells in enumerate(found)]


@dataclass(frozen=True)
class _Diagonal(Unit):
    size: int

    def __str__(self) -> str:
        top, bottom = divmod(self.cells[0], self.size), divmod(self.cells[-1], self.size)
        return f"the diagonal from {top} to {bottom}"
