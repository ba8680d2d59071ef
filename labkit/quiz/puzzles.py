"""Small puzzles on which a search meets a dead end, made from a lab's rules alone."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from labkit.chance import one_of, shuffled
from labkit.diagnosis.rules import Breach, Rules
from labkit.diagnosis.tree import SearchTree
from labkit.errors import KitError
from labkit.lab import Lab, find_lab, instructor, sample_puzzles
from labkit.running.trace import Trace, split_rows

DRAWS_PER_SOLUTION = 20
MOST_DRAWS = 3000  # in a row that give no puzzle


@cache
def smallest_rules(lab_name: str) -> Rules:
    """Return the rules for the size of the lab's smallest sample puzzle."""
    lab, sizes = find_lab(lab_name), []
    for path in sample_puzzles(lab).values():
        with suppress(KitError):  # a sample may be invalid on purpose
            sizes.append(len(lab.read_puzzle(path)))
    if not sizes:
        raise KitError(f"the lab {lab_name} has no sample puzzle to take a size from")
    return lab.rules(min(sizes))


def searches(lab: Lab, rng: random.Random, empty: int, order: str) -> Iterator[SearchTree]:
    """Yield the lab's search of one puzzle after another, each of which makes it go back.

    `empty` is the number of empty cells, and `order` that of the values. Raises KitError.
    """
    rules, draws = smallest_rules(lab.name), 0
    while draws < MOST_DRAWS:
        solution = _solution(lab, rules, rng)
        for _ in range(DRAWS_PER_SOLUTION):
            draws += 1
            if solution is None:
                continue
            tree = search(rules, _emptied(rules, solution, empty, rng), order)
            if tree.trace.truthy and tree.trace.placements > empty:
                draws = 0
                yield tree
                break
    raise KitError(f"no small puzzle with a dead end was found for the lab {lab.name}")


def search(rules: Rules, puzzle: str, order: str) -> SearchTree:
    """Return the lab's search: the first empty cell, and each value that breaks no rule there."""
    cells, rows = list(puzzle), split_rows(puzzle, rules.size)
    trace = Trace(rows, rows, began=True, empty=rules.empty)

    def write(cell: int, symbol: str) -> None:
        cells[cell] = symbol
        trace.writes.append((cell, symbol))

    def fill() -> bool:
        if rules.empty not in cells:
            return True
        cell = cells.index(rules.empty)
        for symbol in order:
            if not _breaches(rules, cells, cell, symbol):
                write(cell, symbol)
                if fill():
                    return True
                write(cell, rules.empty)
        return False

    trace.truthy = fill()
    trace.rows = split_rows("".join(cells), rules.size)
    return SearchTree(trace, rules)


def _solution(lab: Lab, rules: Rules, rng: random.Random) -> str | None:
    """Return a solution that has some random values in it, if there is one."""
    cells = [rules.empty] * rules.size**2
    for cell in shuffled(range(len(cells)), rng)[: rules.size + 2]:
        symbol = one_of(rules.symbols[1:], rng)
        if not _breaches(rules, cells, cell, symbol):
            cells[cell] = symbol
    rows = instructor(lab.name).solve(split_rows("".join(cells), rules.size))
    return "".join(rows) if rows else None


def _emptied(rules: Rules, solution: str, count: int, rng: random.Random) -> str:
    """Empty cells that keep wrong values out of empty ones, so that the search has choices."""
    cells = list(solution)
    emptied: list[int] = []
    while len(emptied) < count:
        blockers = []
        if emptied:
            cell = one_of(emptied, rng)
            wrong = one_of(rules.symbols[1:].replace(solution[cell], "") or solution[cell], rng)
            found = _breaches(rules, cells, cell, wrong)
            blockers = [one_of(sorted(set(one.cells) - {cell}) or [cell], rng) for one in found]
        for other in blockers or [one_of(range(len(cells)), rng)]:
            if other not in emptied and len(emptied) < count:
                emptied.append(other)
                cells[other] = rules.empty
    return "".join(cells)


def _breaches(rules: Rules, cells: Sequence[str], cell: int, symbol: str) -> list[Breach]:
    return next(rules.breaches_along(cells, [(cell, symbol)]))
