"""Making Sudoku puzzles, as strings of 81 digits with 0 for an open cell."""

import random

from labkit.chance import shuffled
from labkit.errors import KitError
from sudoku import FastSolver

LEVELS = ("easy", "hard")


def make_sudoku(level: str, rng: random.Random, unsolvable: bool = False) -> str:
    """Return a puzzle with one solution, or with none. Singles settle it if and only if easy."""
    if level not in LEVELS:
        raise KitError(f"a Sudoku level is easy or hard, not {level}")
    while True:  # about half of all attempts are hard, and all are easy if asked to be
        answer = puzzle = random_grid(rng)
        for index in shuffled(range(81), rng):
            thinner = with_digit(puzzle, index, "0")
            solver = FastSolver(thinner)
            if solver.singles_suffice() or (level == "hard" and solver.count_solutions() == 1):
                puzzle = thinner
        for choice in spoiled(puzzle, answer, rng) if unsolvable else [puzzle]:
            if FastSolver(choice).singles_suffice() == (level == "easy"):
                return choice


def random_grid(rng: random.Random) -> str:
    """Return a solved grid. Any filling of the three boxes on the diagonal can be completed."""
    cells = ["0"] * 81
    for corner in (0, 30, 60):
        for place, digit in enumerate(shuffled("123456789", rng)):
            cells[corner + place // 3 * 9 + place % 3] = digit
    grid = FastSolver("".join(cells)).solve()
    assert grid is not None
    return grid


def spoiled(puzzle: str, answer: str, rng: random.Random) -> list[str]:
    """Return the ways to add a wrong given that clashes with no other, in a random order."""
    return [
        with_digit(puzzle, index, digit)
        for index in shuffled(range(81), rng)
        for digit in "123456789"
        if puzzle[index] == "0" and digit != answer[index] and not clashes(puzzle, index, digit)
    ]


def clashes(puzzle: str, index: int, digit: str) -> set[str]:
    """Return which of a cell's "row", "column" and "box" already hold the digit."""
    row, column = divmod(index, 9)
    corner = row // 3 * 27 + column // 3 * 3
    units = {
        "row": puzzle[row * 9 : row * 9 + 9],
        "column": puzzle[column::9],
        "box": "".join(puzzle[start : start + 3] for start in range(corner, corner + 27, 9)),
    }
    return {name for name, digits in units.items() if digit in digits}


def with_digit(puzzle: str, index: int, digit: str) -> str:
    """Return the puzzle with one cell changed."""
    return puzzle[:index] + digit + puzzle[index + 1 :]
