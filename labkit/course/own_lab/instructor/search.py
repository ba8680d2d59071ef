"""A plain backtracking search of any puzzle, which knows only its rules."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from labkit.chance import shuffled
from labkit.diagnosis.rules import Rules

Option = tuple[int, str]  # a cell, and a symbol for it


class TooLong(Exception):
    """A search has used up its placements."""


@dataclass(frozen=True)
class Order:
    """One of the ways in which students go through a board."""

    by_columns: bool = False
    from_the_end: bool = False
    last_option_first: bool = False


USUAL_ORDERS = [
    Order(by_columns, from_the_end, last_option_first)
    for by_columns in (False, True)
    for from_the_end in (False, True)
    for last_option_first in (False, True)
]


class Search:
    """One search of one puzzle. It counts each option that it tries as a placement."""

    def __init__(
        self,
        rules: Rules,
        cells: str,
        most: int,
        order: Order = USUAL_ORDERS[0],
        rng: random.Random | None = None,
    ) -> None:
        """With `rng`, it tries the options of each choice in a random order."""
        self.placements = 0
        self.has_gone_back = False  # from an option that it had built on, to place another
        self._rules = rules
        self._cells = list(cells)
        self._most = most
        self._order = order
        self._rng = rng
        self._legal = 0  # the placements that broke no rule
        self._built_on: dict[tuple[int, ...], Option] = {}  # the latest, for each choice

    def solutions(self) -> Iterator[str]:
        """Yield each solution. Raises TooLong."""
        choices = list(self._rules.open_choices(self._cells))
        if self._order.by_columns:
            choices.sort(key=lambda choice: choice[0] % self._rules.size)
        if self._order.from_the_end:
            choices.reverse()
        return self._fill(choices)

    def _fill(self, choices: list[tuple[int, ...]]) -> Iterator[str]:
        if not choices:
            if self._rules.is_solution(self._cells):  # the givens may clash
                yield "".join(self._cells)
            return
        for cell, symbol in self._options(choices[0]):
            self.placements += 1
            if self.placements > self._most:
                raise TooLong
            self._cells[cell] = symbol
            if not any(self._rules.breaches_through(cell, self._cells)):
                yield from self._go_on((cell, symbol), choices)
            self._cells[cell] = self._rules.empty

    def _go_on(self, option: Option, choices: list[tuple[int, ...]]) -> Iterator[str]:
        self.has_gone_back |= self._built_on.get(choices[0], option) != option
        self._legal += 1
        legal_before = self._legal
        yield from self._fill(choices[1:])
        if self._legal > legal_before:
            self._built_on[choices[0]] = option

    def _options(self, choice: tuple[int, ...]) -> list[Option]:
        options = [(cell, symbol) for cell in choice for symbol in self._rules.symbols[1:]]
        if self._rng:
            return shuffled(options, self._rng)
        return options[::-1] if self._order.last_option_first else options


def first_solution(rules: Rules, cells: str, most: int, order: Order = USUAL_ORDERS[0]) -> str:
    """Return the solution that a plain search finds, or "" if there is none. Raises TooLong."""
    return next(Search(rules, cells, most, order).solutions(), "")


def in_every_order(rules: Rules, cells: str, most: int) -> list[Search]:
    """Return a finished search of a puzzle in each usual order. Raises TooLong."""
    searches = [Search(rules, cells, most, order) for order in USUAL_ORDERS]
    for search in searches:
        next(search.solutions(), None)
    return searches
