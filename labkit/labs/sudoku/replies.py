"""Reading what a program prints: its grids, and the lab's two messages."""

import re
import unicodedata
from collections.abc import Sequence

from labkit.labs.sudoku.conversation import Reply
from labkit.labs.sudoku.puzzles import RULES
from labkit.labs.sudoku.words import said

_ESCAPE_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_READ = 200_000  # characters, from the end of a reply


def uncolored(text: str) -> str:
    """Return text without a terminal's escape codes."""
    return _ESCAPE_CODE.sub("", text)


def plain(text: str) -> str:
    """Return text in lower case, with no colors, single spaces and one way to write each letter."""
    letters = unicodedata.normalize("NFKC", uncolored(text)).replace("\u2019", "'")
    return " ".join(letters.casefold().split())


def holds(text: str, message: str) -> bool:
    """Return whether a text has the course's words for "invalid" or for "no solution"."""
    return plain(said(message)) in plain(text)


def without(text: str, *known: str) -> str:
    """Return the lines of a text that are in none of the known ones."""
    old = {line.strip() for other in known for line in other.split("\n")}
    return "\n".join(line for line in text.split("\n") if line.strip() not in old)


def says(reply: Reply, words: str, greeting: str) -> bool:
    """Return whether a reply has these words, leaving out the greeting and the closing question."""
    text = reply.text
    if reply.prompt is not None:
        text = text.removesuffix(reply.prompt)
        if not re.search(r"\w", reply.prompt):  # then the question was the last line printed
            text = text.rstrip().rpartition("\n")[0]
    return holds(without(text, greeting), words)


def denies(puzzle: Sequence[str], reply: Reply, greeting: str) -> bool:
    """Return whether a reply's verdict is "no solution". What is said before a solution is not."""
    if solves(puzzle, reply):
        last_words = re.split(r"(?m)^(?:[^\d\n]*\d){9}", reply.text[-_READ:])[-1]
        reply = Reply(last_words, reply.prompt)
    return says(reply, "no solution", greeting)


def solves(puzzle: Sequence[str], reply: Reply) -> bool:
    """Return whether a reply shows a solution of the puzzle, which is given as its 81 values."""
    grid = shown_grid(puzzle, reply)
    return grid is not None and not fault_in(puzzle, grid)


def shown_grid(puzzle: Sequence[str], reply: Reply) -> str | None:
    """Return the solution that a reply shows, or else the last grid that is most like one."""
    rows = [digits[-9:] for digits in _rows(reply)]
    grids = ["".join(rows[start : start + 9]) for start in reversed(range(len(rows) - 8))]
    for grid in grids:
        if "0" not in grid and not fault_in(puzzle, grid):
            return grid
    return max(grids[:9], key=lambda grid: sum(map(str.__eq__, puzzle, grid)), default=None)


def is_ragged(reply: Reply) -> bool:
    """Return whether no cell of a reply can be named: a row is too long or short, or has a -1."""
    has_a_sign = re.search(r"(?<![\w-])-[0-9]", uncolored(reply.text[-_READ:])) is not None
    lengths = {len(digits) for digits in _rows(reply)[-9:]}
    return has_a_sign or len(lengths) > 1 or max(lengths, default=0) > 9 + 1  # with a row number


def _rows(reply: Reply) -> list[str]:
    """Return the digits of each line that has enough for a row. A label may come before it."""
    lines = (re.sub("[^0-9]", "", line) for line in uncolored(reply.text[-_READ:]).split("\n"))
    return [digits for digits in lines if len(digits) >= 9]


def fault_in(puzzle: Sequence[str], grid: str) -> str:
    """Return what keeps a grid from being a solution of the puzzle, or "" if nothing does."""
    for cell, (given, digit) in enumerate(zip(puzzle, grid, strict=True)):
        if given not in ("0", digit):
            return f"{RULES.cell_name(cell)} has lost its given {given}"
    if "0" in grid:
        return f"{RULES.cell_name(grid.index('0'))} is still open"
    return next((f"{breach.unit} {breach.words}" for breach in RULES.faults(grid)), "")
