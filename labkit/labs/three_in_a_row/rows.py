"""A three-in-a-row board as plain rows of text, and the judging of a finished one."""

from collections.abc import Sequence
from dataclasses import dataclass

Rows = Sequence[str]


@dataclass(frozen=True)
class BrokenRule:
    """One way in which a board that should be finished is not a solution."""

    rule: str  # "empty", "three" or "count"
    kind: str  # "row" or "column"
    index: int
    line: str

    def __str__(self) -> str:
        fault = {
            "empty": "still has an empty cell",
            "three": "has three alike side by side",
            "count": f"has {self.line.count('B')} B and {self.line.count('W')} W",
        }[self.rule]
        return f"{self.kind} {self.index + 1} ({self.line}) {fault}"


def transposed(rows: Rows) -> list[str]:
    """Return the columns."""
    return ["".join(column) for column in zip(*rows, strict=True)]


def split_rows(cells: str, size: int) -> list[str]:
    """Return the rows of a board whose cells are given in row-major order."""
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def file_text(rows: Rows) -> str:
    """Return the board in its file format."""
    return "\n".join([str(len(rows)), *rows]) + "\n"


def broken_rules(rows: Rows) -> list[BrokenRule]:
    """Return everything that keeps a finished board from being a solution."""
    broken = []
    for kind, lines in (("row", rows), ("column", transposed(rows))):
        for index, line in enumerate(lines):
            if "-" in line:
                return [BrokenRule("empty", kind, index, line)]
            if "BBB" in line or "WWW" in line:
                broken.append(BrokenRule("three", kind, index, line))
            if line.count("B") != line.count("W"):
                broken.append(BrokenRule("count", kind, index, line))
    return broken


def has_equal_lines(rows: Rows) -> bool:
    """Return whether two rows, or two columns, are the same."""
    return len(set(rows)) < len(rows) or len(set(transposed(rows))) < len(rows)
