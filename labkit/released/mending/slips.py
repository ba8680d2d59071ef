"""Slips, for an ending whose error has its type only in its message."""

from collections.abc import Iterator
from dataclasses import replace

from labkit.repair import slips
from labkit.repair.source import Rewrite
from labkit.running.trace import Ending


def typed(ending: Ending) -> Ending:
    """Return an ending with the type of its error filled in."""
    return replace(ending, error=ending.error or ending.message.partition(":")[0])


class Slips(slips.Slips):
    def behind(self, ending: Ending) -> Iterator[Rewrite]:
        return super().behind(typed(ending))
