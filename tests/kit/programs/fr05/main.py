"""Sudoku solver. Boards never change: each move makes a new one."""
from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Iterator


class InvalidPuzzle(Exception):
    """The givens break the rules."""


@dataclass(frozen=True)
class Board:
    """An immutable board."""

    digits: tuple

    def row(self, i: int) -> tuple:
        """The row through index i."""
        start = i // 9 * 9
        return self.digits[start:start + 9]

    def column(self, i: int) -> tuple:
        """The column through index i."""
        return self.digits[i % 9::9]

    def box(self, i: int) -> tuple:
        """The box through index i."""
        corner = i // 27 * 27 + i % 9 // 3 * 3
        return tuple(self.digits[corner + 9 * a + b] for a in range(3) for b in range(3))

    def with_digit(self, i: int, digit: int) -> Board:
        """A new board with one cell changed."""
        return Board(tuple(digit if k == i else d for k, d in enumerate(self.digits)))


class Parser:
    """Turns a file into a checked Board."""

    def parse(self, path: str) -> Board:
        """Read, check and return the board."""
        board = Board(tuple(int(w) for w in Path(path).read_text().split()))
        self._check(board)
        return board

    def _check(self, board: Board) -> None:
        for i, d in enumerate(board.digits):
            if d > 9:
                raise InvalidPuzzle("a value is too large")
            for unit in (board.row(i), board.column(i), board.box(i)):
                if d and unit.count(d) > 1:
                    raise InvalidPuzzle("a digit is repeated")


class Solver:
    """Depth-first search."""

    def __init__(self) -> None:
        self.answer = None

    def options(self, board: Board, i: int) -> Iterator[int]:
        """Yield the candidates of cell i."""
        for d in range(1, 10):
            if d not in board.row(i) and d not in board.column(i) and d not in board.box(i):
                yield d

    def search(self, board: Board) -> bool:
        """True if board can be completed; the result goes in self.answer."""
        if 0 not in board.digits:
            self.answer = board
            return True
        i = board.digits.index(0)
        for d in self.options(board, i):
            if self.search(board.with_digit(i, d)):
                return True
        return False


class Shell:
    """The prompt loop."""

    def loop(self) -> None:
        """Run until the user declines."""
        while True:
            try:
                board = Parser().parse(input("path> ").strip())
            except InvalidPuzzle as problem:
                print(f"Invalid: {problem}")
                continue
            solver = Solver()
            if solver.search(board):
                for r in range(9):
                    print(" ".join(map(str, solver.answer.row(r * 9))))
            else:
                print("No solution")
            if input("continue? [y/N]> ").strip().lower() not in ("y", "yes"):
                return


if __name__ == "__main__":
    Shell().loop()
