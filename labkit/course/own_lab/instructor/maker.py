"""Making puzzles from their rules alone. A lab's `make_cases` is given one of these makers."""

import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from labkit.chance import one_of, shuffled
from labkit.course.own_lab.instructor.search import Search, TooLong, first_solution, in_every_order
from labkit.diagnosis.rules import Rules
from labkit.errors import KitError
from labkit.lab import Lab
from labkit.running.trace import split_rows

EFFORT = 250  # placements, in which a plain search must get through the whole of a made puzzle
MOST_ATTEMPTS = 300
MOST_REFUSALS = 8  # cells that cannot be emptied, before a puzzle is taken as it is


class PuzzleMaker:
    """Each method returns a puzzle's rows, and raises KitError if it finds none."""

    def __init__(self, lab: Lab, rng: random.Random, most: int) -> None:
        """`most` is the placements that a plain search may need."""
        self.rng = rng
        self._lab = lab
        self._most = most

    def blank(self, size: int) -> list[str]:
        """Return a board with no givens."""
        return [self._lab.symbols[0] * size] * size

    def solution(self, size: int) -> list[str]:
        """Return a finished board that keeps every rule."""
        return split_rows(next(self._solutions(self._lab.rules(size))), size)

    def puzzle(self, size: int, needs: str = "") -> list[str]:
        """Return a puzzle with one solution, which a search without the rule `needs` misses."""
        rules = self._lab.rules(size)
        return self._first_fair(rules, self._unique(rules, needs))

    def unsolvable(self, size: int, needs: str = "") -> list[str]:
        """Return a puzzle with no solution, though its givens break no rule.

        It would have one but for the rule `needs`.
        """
        rules = self._lab.rules(size)
        attempts = self._only_breaking(rules, needs) if needs else self._spoiled(rules)
        return self._first_fair(rules, attempts)

    def _first_fair(self, rules: Rules, attempts: Iterator[str]) -> list[str]:
        """Return the first puzzle with lawful givens that no usual order finds hard."""
        while True:
            cells = next(attempts)
            with suppress(TooLong):
                if not any(rules.all_breaches(cells)) and in_every_order(rules, cells, self._most):
                    return split_rows(cells, rules.size)

    def _unique(self, rules: Rules, needs: str) -> Iterator[str]:
        fewer = _without(rules, needs) if needs else None
        for solution in self._solutions(rules):
            cells = self._thinned(rules, solution, solutions=1)
            try:
                is_wanted = not fewer or first_solution(fewer, cells, self._most) != solution
            except TooLong:
                continue
            if is_wanted:
                yield cells

    def _only_breaking(self, rules: Rules, rule: str) -> Iterator[str]:
        """Yield puzzles with no solution that can be filled in if one rule is left out."""
        for cells in self._solutions(_without(rules, rule)):
            while breach := next(rules.all_breaches(cells), None):
                cell = one_of(breach.cells, self.rng)
                cells = cells[:cell] + rules.empty + cells[cell + 1 :]
            if _has_just(0, rules, cells):
                yield self._thinned(rules, cells, solutions=0)

    def _spoiled(self, rules: Rules) -> Iterator[str]:
        """Yield puzzles that one more given has left with no solution."""
        for solution in self._solutions(rules):
            cells = self._thinned(rules, solution, solutions=1)
            for choice in shuffled(rules.open_choices(cells), self.rng):
                cell, symbol = one_of(choice, self.rng), one_of(rules.symbols[1:], self.rng)
                if solution[cell] != symbol:
                    yield cells[:cell] + symbol + cells[cell + 1 :]

    def _solutions(self, rules: Rules) -> Iterator[str]:
        """Yield random finished boards, for as long as there is hope."""
        blank = rules.empty * rules.size**2
        for _ in range(MOST_ATTEMPTS):
            with suppress(TooLong):
                yield from islice(Search(rules, blank, self._most, rng=self.rng).solutions(), 1)
        raise KitError(f"no such puzzle of size {rules.size} was found")

    def _thinned(self, rules: Rules, cells: str, solutions: int) -> str:
        """Empty cells in a random order, as long as just so many solutions are left."""
        refusals = 0
        for cell in shuffled(range(len(cells)), self.rng):
            if cells[cell] == rules.empty or refusals == MOST_REFUSALS:
                continue
            thinner = cells[:cell] + rules.empty + cells[cell + 1 :]
            if _has_just(solutions, rules, thinner):
                cells = thinner
            else:
                refusals += 1
        return cells


def _has_just(solutions: int, rules: Rules, cells: str) -> bool:
    """Return whether a short search shows a puzzle to have this many solutions."""
    try:
        found = islice(Search(rules, cells, EFFORT).solutions(), solutions + 1)
        return len(list(found)) == solutions
    except TooLong:
        return False


def _without(rules: Rules, name: str) -> Rules:
    others = tuple(rule for rule in rules.rules if rule.name != name)
    if others == rules.rules:
        raise KitError(f"the lab has no rule named {name}")
    return replace(rules, rules=others)
