"""A three-in-a-row board as plain rows of text: its rules, its file, and judging a finished one."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from labkit.diagnosis.rules import Breach, Rule, Rules, rows_and_columns
from labkit.errors import KitError

Rows = Sequence[str]
SYMBOLS = "-BW"


@cache
def rules(size: int) -> Rules:
    """Return the rules of a board of this size."""
    half = size // 2
    three = Rule("three", "BBB+|WWW+", "has three {} side by side")
    over_half = f"B(?:[^B]*B){{{half},}}|W(?:[^W]*W){{{half},}}"
    count = Rule("count", over_half, f"has more than {half} {{}}")
    return Rules(size, SYMBOLS, rows_and_columns(size), (three, count))


def broken_rules(rows: Rows) -> list[Breach]:
    """Return everything that keeps a finished board from being a solution."""
    return rules(len(rows)).faults("".join(rows))


def transposed(rows: Rows) -> list[str]:
    """Return the columns."""
    return ["".join(column) for column in zip(*rows, strict=True)]


def has_equal_lines(rows: Rows) -> bool:
    """Return whether two rows, or two columns, are the same."""
    return len(set(rows)) < len(rows) or len(set(transposed(rows))) < len(rows)


def file_text(rows: Rows) -> str:
    """Return the board in its file format."""
    return "\n".join([str(len(rows)), *rows]) + "\n"


def read_board(path: str | Path) -> list[str]:
    """Return the rows of a board file. Raises KitError if it is not one."""
    from threeInARowBoard import Board, BoardError  # here, since grading needs no student's copy

    try:
        board = Board.fromFile(path)
    except BoardError as error:
        raise KitError(str(error)) from None
    return [board.getRow(row) for row in range(board.size)]
