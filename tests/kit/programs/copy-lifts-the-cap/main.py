"""Sudoku in a functional style: a state is never changed."""
from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import chain, product
from typing import Iterator

Row = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class State:
    """A node of the search tree."""

    rows: tuple[Row, ...]

    def with_digit(self, r: int, c: int, digit: int) -> State:
        """A child state."""
        row = tuple(digit if j == c else v for j, v in enumerate(self.rows[r]))
        rows = tuple(row if i == r else old for i, old in enumerate(self.rows))
        return replace(self, rows=rows)

    def column(self, c: int) -> Row:
        """One column."""
        return tuple(row[c] for row in self.rows)

    def box(self, r: int, c: int) -> Row:
        """The box around a cell."""
        top, left = 3 * (r // 3), 3 * (c // 3)
        return tuple(self.rows[top + i][left + j] for i, j in product(range(3), repeat=2))

    def holes(self) -> Iterator[tuple[int, int]]:
        """The open cells."""
        for r, c in product(range(9), repeat=2):
            if self.rows[r][c] == 0:
                yield r, c


class Rules:
    """Pure functions about legality."""

    @staticmethod
    def units(state: State) -> Iterator[Row]:
        """The units of a state."""
        yield from state.rows
        yield from (state.column(c) for c in range(9))
        yield from (state.box(r, c) for r, c in product((0, 3, 6), repeat=2))

    @classmethod
    def legal(cls, state: State) -> bool:
        """Are the givens all right?"""
        if any(v > 10 for v in chain(*state.rows)):
            return False
        return all(unit.count(d) <= 1 for unit in cls.units(state) for d in range(1, 10))

    @staticmethod
    def options(state: State, r: int, c: int) -> Iterator[int]:
        """Candidates of a cell."""
        used = tuple(chain(state.rows[r], state.column(c), state.box(r, c)))
        return (d for d in range(1, 10) if d not in used)


class Search:
    """Walks the tree and keeps the answer."""

    def __init__(self) -> None:
        self.answer: State | None = None

    def explore(self, state: State) -> bool:
        """Is there a solution below this node?"""
        hole = next(state.holes(), None)
        if hole is None:
            self.answer = state
            return True
        r, c = hole
        for digit in Rules.options(state, r, c):
            child = state.with_digit(r, c, digit)
            return self.explore(child)
        return False


class Console:
    """All input and output."""

    def read(self) -> State:
        """Ask for a puzzle."""
        with open(input("Which file? ")) as source:
            rows = tuple(tuple(map(int, line.split())) for line in source if line.strip())
        state = State(rows)
        if not Rules.legal(state):
            print("INVALID puzzle")
            return self.read()
        return state

    def show(self, state: State) -> None:
        """Print a state."""
        for row in state.rows:
            print(*row)

    def loop(self) -> None:
        """One puzzle, and perhaps more."""
        state = self.read()
        search = Search()
        if search.explore(state):
            self.show(search.answer)
        else:
            print("NO SOLUTION")
        match input("Go again? ").lower():
            case "y" | "yes":
                self.loop()
            case _:
                print("Bye.")


if __name__ == "__main__":
    Console().loop()
