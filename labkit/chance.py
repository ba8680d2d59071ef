"""Chance that a seed repeats on every Python, which promises that for `random()` alone."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def draw_seed() -> str:
    """Return a new seed that is short enough to type."""
    return str(random.SystemRandom().randrange(10**9))


def shuffled(items: Iterable[Item], rng: random.Random) -> list[Item]:
    """Return the items in a random order."""
    return sorted(items, key=lambda _: rng.random())


def one_of(items: Sequence[Item], rng: random.Random) -> Item:
    """Return a random item."""
    return items[int(rng.random() * len(items))]
