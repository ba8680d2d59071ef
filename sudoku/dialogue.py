"""Everything that the user types and reads: the lab's dialogue, and the run without prompts."""

import os
import re
from itertools import islice

from .board import Board
from .reader import Reader
from .relay import Relay
from .validator import InvalidPuzzle, Validator

# Exit codes, from best to worst.
SOLVED = 0
NO_SOLUTION = 1
INVALID = 2

HAND_OVER_AFTER = 400_000  # placements: about a second's worth


class Dialogue:
    """Asks for puzzle files and prints their answers."""

    def __init__(self, solver: str = "auto") -> None:
        """Choose who solves: "handout" (the lab's search), "fast", or "auto" (each in turn)."""
        self._solver = Relay(solver, HAND_OVER_AFTER)
        self._validator = Validator()

    def run(self) -> None:
        """Answer one file after another, until the user stops or the input ends."""
        try:
            while True:
                path = self.locate(input("Path of a puzzle file: ").strip())
                if not path or self.answer_file(path) == INVALID:
                    continue
                if input("Continue? (Y/N) ").strip().lower() not in ("y", "yes"):
                    return
        except EOFError:
            print()

    def answer_file(self, path: str) -> int:
        """Print the answer to each puzzle in a file, and return the worst exit code."""
        self._solver.start_afresh()
        try:
            reader = Reader(path)
            count = sum(1 for _ in islice(reader, 2))
            if count == 0:
                raise InvalidPuzzle(f"{path} holds no grid of nine lines of nine numbers")
            return max(self._answer(grid, alone=count == 1) for grid in reader)
        except InvalidPuzzle as error:
            print(f"invalid: {error}")
            return INVALID

    def locate(self, text: str) -> str:
        """Return the path that was meant: as typed, as dragged in, or one of the lab's examples."""
        unquoted = os.path.expanduser(re.sub(r"""^(?:& )?(["'])(.*)\1$""", r"\2", text))
        for path in (text, unquoted, re.sub(r"\\(\W)", r"\1", unquoted)):
            if os.path.exists(path):
                return path
        name = re.sub(r"^(\.[/\\])?boards[/\\]sudoku[/\\]", "", unquoted)
        kit = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
        for folder in ("boards/sudoku", "labkit/data/boards/sudoku"):  # in a clone, and installed
            if os.path.isfile(path := os.path.join(kit, folder, name)):
                return path
        return unquoted

    def _answer(self, grid: str, alone: bool) -> int:
        """Print a grid's answer, on one line unless it is alone in its file. Returns the code."""
        try:
            solution = self._solver.solve(self._validator.check(grid))
        except InvalidPuzzle as error:
            print(f"invalid: {error}")
            return INVALID
        if solution is None:
            print("This puzzle has no solution." if alone else "no solution")
            return NO_SOLUTION
        print(Board(solution) if alone else solution)
        return SOLVED
