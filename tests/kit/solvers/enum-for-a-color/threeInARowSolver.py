"""Rule-based solver. New rules can be plugged in through RULES."""

from enum import Enum
from itertools import groupby
from typing import Callable, Iterator, NamedTuple

from threeInARowBoard import BLUE, EMPTY, WHITE, Board

Rule = Callable[[str], bool]


class Color(Enum):
    BLUE = BLUE
    WHITE = WHITE


class Coord(NamedTuple):
    row: int
    col: int


def balanced(line: str) -> bool:
    return all(line.count(color.value) <= len(line) // 2 for color in Color)


def short_runs(line: str) -> bool:
    return all(len(list(run)) < 3 for key, run in groupby(line) if key != EMPTY)


RULES: list[Rule] = [balanced, short_runs]


def satisfies_rules(*lines: str) -> bool:
    return all(rule(line) for line in lines for rule in RULES)


def vacancies(board: Board) -> Iterator[Coord]:
    for row in range(board.size):
        for col, value in enumerate(board.getRow(row)):
            if value == EMPTY:
                yield Coord(row, col)


def solutions(board: Board) -> Iterator[Board]:
    """Yield the board each time that it holds a solution."""
    at = next(vacancies(board), None)
    if at is None:
        if all(satisfies_rules(board.getRow(i), board.getColumn(i)) for i in range(board.size)):
            yield board
        return
    for color in Color:
        board.setCell(at.row, at.col, color)
        if satisfies_rules(board.getRow(at.row), board.getColumn(at.col)):
            yield from solutions(board)
    board.setCell(at.row, at.col, EMPTY)


def findSolution(board: Board) -> bool:
    return next(solutions(board), None) is not None
