"""Making chance repeat, since the same puzzles must give the same score."""

from __future__ import annotations

import _random
import os
import sys
from time import time

_Generator = _random.Random
_CLOCK_UNITS = (1, 10**3, 10**6, 10**9)  # in a second


class Seeds:
    """What stands in for the system's entropy: 0, 1, 2 and so on."""

    taken = 0


class Repeating(_Generator):
    """The base of `random.Random`, whose seed is never the system's or the time."""

    def seed(self, value: object = None, /) -> None:
        super().seed(_next_seed() if value is None or _is_the_time(value) else value)


def install() -> None:
    """Take the place of what `random` is built on. This must come before any import of that."""
    _random.Random = Repeating  # type: ignore[misc]
    os.urandom = _repeating_bytes


def restart() -> None:
    """Start the seeds anew, as if `random` were imported only now."""
    Seeds.taken = 0
    if isinstance(getattr(sys.modules.get("random"), "_inst", None), _Generator):  # Python's own
        sys.modules["random"].seed()


def _next_seed() -> int:
    Seeds.taken += 1
    return Seeds.taken - 1


def _is_the_time(value: object) -> bool:
    if not isinstance(value, int | float):
        return False
    now = time()
    return any((now - 60) * unit < value < (now + 60) * unit for unit in _CLOCK_UNITS)


def _repeating_bytes(count: int, /) -> bytes:
    return _Generator(_next_seed()).getrandbits(8 * count).to_bytes(count, "little")
