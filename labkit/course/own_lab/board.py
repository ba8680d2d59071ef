"""The board of this lab. Use this file as it is; do not change it.

A board is a square of cells, each `EMPTY` or one of the puzzle's symbols. The cells that are
filled at the start are its *givens*. Rows and columns count from 0, from the top left.

The board knows no rule of the puzzle. Checking the rules is your solver's job.
"""

from __future__ import annotations

import os
from collections.abc import Iterable

__all__ = ["EMPTY", "Board", "BoardError"]

EMPTY = "-"
"""A cell with nothing in it."""


class BoardError(ValueError):
    """A file is not a board, or a call asked the board for something impossible."""


class Board:
    """A square grid of cells that remembers its givens and counts your placements."""

    def __init__(self, rows: Iterable[str]) -> None:
        """Make a board from its rows, top to bottom. Raises `BoardError` unless it is square."""
        self._cells = [list(row) for row in rows]
        self._givens = [[cell != EMPTY for cell in row] for row in self._cells]
        self.size: int = len(self._cells)
        """The number of rows, which is also the number of columns."""
        self.placements: int = 0
        """How many times `setCell` has placed a symbol. Emptying a cell does not count."""
        for number, row in enumerate(self._cells):
            if len(row) != self.size:
                raise BoardError(f"row {number} has {len(row)} cells, but must have {self.size}")

    @classmethod
    def fromFile(cls, path: str | os.PathLike[str]) -> Board:
        """Return the board in a file, which has a line for each row."""
        with open(path, encoding="utf-8-sig") as file:
            return cls(file.read().split())

    def getCell(self, row: int, column: int) -> str:
        """Return what a cell holds. Raises `BoardError` outside the board, as for -1."""
        self._checkIndex("row", row)
        self._checkIndex("column", column)
        return self._cells[row][column]

    def setCell(self, row: int, column: int, symbol: str) -> None:
        """Put a symbol or `EMPTY` in a cell. Raises `BoardError` if a given would change."""
        if not isinstance(symbol, str) or len(symbol) != 1:
            raise BoardError(f"a cell holds a string of one character, not {symbol!r}")
        if self.isGiven(row, column) and symbol != self._cells[row][column]:
            raise BoardError(f"setCell({row}, {column}, {symbol!r}) would change a given")
        self._cells[row][column] = symbol
        if symbol != EMPTY:
            self.placements += 1

    def getRow(self, row: int) -> str:
        """Return a row as a string, left to right. Raises `BoardError` outside the board."""
        self._checkIndex("row", row)
        return "".join(self._cells[row])

    def getColumn(self, column: int) -> str:
        """Return a column as a string, top to bottom. Raises `BoardError` outside the board."""
        self._checkIndex("column", column)
        return "".join([row[column] for row in self._cells])

    def isGiven(self, row: int, column: int) -> bool:
        """Return whether a cell was filled at the start. Raises `BoardError` outside the board."""
        self._checkIndex("row", row)
        self._checkIndex("column", column)
        return self._givens[row][column]

    def __str__(self) -> str:
        """Return the board as its file holds it, which is what `print(board)` shows."""
        return "\n".join(self.getRow(row) for row in range(self.size))

    def _checkIndex(self, name: str, index: int) -> None:
        if not isinstance(index, int):
            raise BoardError(f"the {name} must be an int, not {index!r}")
        if not 0 <= index < self.size:
            raise BoardError(f"{name} {index!r} is outside the board: use 0 to {self.size - 1}")
