"""Broken rules as they were first described, with lines counted from 1 in their text."""

from collections.abc import Sequence
from dataclasses import dataclass

from labkit.labs.three_in_a_row import rows as current


@dataclass(frozen=True)
class BrokenRule:
    rule: str
    kind: str
    index: int
    line: str

    def __str__(self) -> str:
        fault = {
            "empty": "still has an empty cell",
            "three": "has three alike side by side",
            "count": f"has {self.line.count('B')} B and {self.line.count('W')} W",
        }[self.rule]
        return f"{self.kind} {self.index + 1} ({self.line}) {fault}"


def broken_rules(rows: Sequence[str]) -> list[BrokenRule]:
    return [
        BrokenRule(b.rule, b.unit.kind, b.unit.index, b.text) for b in current.broken_rules(rows)
    ]
