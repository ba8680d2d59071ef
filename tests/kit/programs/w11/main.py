"""Sudoku using immutable grids."""
from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

ORDER = (5, 4, 6, 3, 7, 2, 8, 1, 9)  # middle digits first, just for fun


@dataclass(frozen=True)
class Position:
    """A row and a column."""

    row: int
    col: int


@dataclass(frozen=True)
class Grid:
    """Nine tuples of nine ints."""

    rows: tuple

    @classmethod
    def parse(cls, text: str) -> Grid:
        """Build a grid from the contents of a file."""
        return cls(tuple(tuple(map(int, line.split())) for line in text.strip().splitlines()))

    def column(self, col: int) -> tuple:
        """One column."""
        return tuple(row[col] for row in self.rows)

    def block(self, band: int, stack: int) -> tuple:
        """One box; band and stack are 0, 1 or 2."""
        return tuple(v for row in self.rows[band * 3:band * 3 + 3] for v in row[stack * 3:stack * 3 + 3])

    def first_blank(self) -> Position | None:
        """First open cell."""
        return next((Position(r, c) for r in range(9) for c in range(9) if not self.rows[r][c]), None)

    def place(self, at: Position, digit: int) -> Grid:
        """A new grid with digit written in."""
        return Grid(tuple(
            tuple(digit if (r, c) == (at.row, at.col) else v for c, v in enumerate(row))
            for r, row in enumerate(self.rows)))

    def __str__(self) -> str:
        return "\n".join(" ".join(map(str, row)) for row in self.rows)


class Rules:
    """What is allowed where."""

    def candidates(self, grid: Grid, at: Position):
        """Yield the digits that fit."""
        held = grid.rows[at.row] + grid.column(at.col) + grid.block(at.col // 3, at.row // 3)
        for digit in ORDER:
            if digit not in held:
                yield digit

    def accepts(self, grid: Grid) -> bool:
        """Validity test."""
        for i in range(9):
            for unit in (grid.rows[i], grid.column(i), grid.block(i // 3, i % 3)):
                if max(unit) > 9 or any(unit.count(d) > 1 for d in range(1, 10)):
                    return False
        return True


class Solver:
    """Depth-first search."""

    def __init__(self, rules: Rules):
        self._rules = rules

    def solve(self, grid: Grid) -> Grid | None:
        """The completed grid, if there is one."""
        at = grid.first_blank()
        if at is None:
            return grid
        for digit in self._rules.candidates(grid, at):
            if solved := self.solve(grid.place(at, digit)):
                return solved
        return None


class Cli:
    """Command line."""

    def run(self) -> None:
        """Dialogue."""
        rules = Rules()
        while True:
            grid = Grid.parse(Path(input("Puzzle: ").strip()).read_text())
            if not rules.accepts(grid):
                print("Invalid puzzle; try a different file.")
                continue
            print(Solver(rules).solve(grid) or "No solution.")
            if input("Solve another (y/N)? ").strip().lower() not in ("y", "yes"):
                break


if __name__ == "__main__":
    Cli().run()
