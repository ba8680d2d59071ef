"""The handout's example search: the plain answer at work, beside the lab's five steps."""

from collections.abc import Sequence

from labkit.labs.three_in_a_row import LAB
from labkit.reference.plainSolver import findSolution
from labkit.replay.page import Algorithm, Replay
from threeInARowBoard import BLUE, EMPTY, WHITE, Board

STEPS = [
    "Find the next empty cell.",
    "If there is none, return whether the board is a solution.",
    "Otherwise place one color there, usually blue. If the cell's row and column are still "
    "viable, recurse, and return True if that succeeds.",
    "Do the same with the other color.",
    "If both fail, set the cell back to EMPTY and return False.",
]
_STEP_THAT_WRITES = {BLUE: 3, WHITE: 4, EMPTY: 5}


class _RecordedBoard(Board):
    """A board that lists what is written to it."""

    def __init__(self, rows: Sequence[str]) -> None:
        super().__init__(rows)
        self.writes: list[tuple[int, str]] = []

    def setCell(self, row: int, column: int, color: str) -> None:
        super().setCell(row, column, color)
        self.writes.append((row * self.size + column, color))


def example_search(rows: Sequence[str], title: str) -> Replay:
    """Return the replay of the lab's algorithm on a small board. It holds no code."""
    board = _RecordedBoard(rows)
    solved = findSolution(board)
    current = [1, *(_STEP_THAT_WRITES[color] for _, color in board.writes)]
    ending = "Both colors failed in the first empty cell, so there is no solution."
    if solved:
        current[-1] = 2
        ending = "No cell is empty, and the board is a solution. Every call returns True."
    symbols = LAB.symbols
    return Replay(
        title,
        "Backtracking by the lab's algorithm",
        symbols,
        start="".join(rows),
        ending=ending,
        tone="good" if solved else "plain",
        writes=[cell * len(symbols) + symbols.index(color) for cell, color in board.writes],
        lab=LAB.name,
        algorithm=Algorithm(STEPS, current),
    )
