"""A three-in-a-row board solved by hand: as a replay, or as a game with hints."""

from labkit.labs.three_in_a_row import LAB
from labkit.labs.three_in_a_row.instructor.deduce import solutions
from labkit.labs.three_in_a_row.instructor.explain import Cell, Explanation, explain
from labkit.labs.three_in_a_row.rows import Rows
from labkit.replay.game import Game
from labkit.replay.page import Replay

FIRST = 1  # no code is in sight, so rows and columns are counted as `explain` counts them
TASK = (
    "Give every row and column as many blues as whites, and never three of one color side by side."
)


def by_hand(rows: Rows, name: str, explanation: Explanation) -> Replay:
    """Return the replay of an explanation of this board."""
    tone = {"solved": "good", "stuck": "plain", "contradiction": "bad"}[explanation.outcome]
    return Replay(
        name,
        "Solving by hand, without a guess",
        LAB.symbols,
        "".join(rows),
        explanation.ending,
        tone,
        reasons=_reasons(explanation),
        ending_cells=_impossible_line(explanation),
        lab=LAB.name,
        first=FIRST,
    )


def game(rows: Rows, name: str) -> Game:
    """Return the board to play, with the steps that its hints come from."""
    explanation = explain(rows)
    forced, ending = explanation.rows, explanation.ending
    if explanation.outcome == "stuck":
        found = solutions(rows)
        ending = "The hints have run out."
        if len(found) == 1:
            forced = found[0]
        elif found:
            ending += " This board has several solutions, so the rest takes choices of your own."
    reasons, line = _reasons(explanation), _impossible_line(explanation)
    return Game(LAB.name, name, TASK, "".join(rows), FIRST, reasons, "".join(forced), ending, line)


def _reasons(explanation: Explanation) -> list[dict[str, object]]:
    size = len(explanation.rows)
    return [
        vars(step) | {"cells": _indexes(step.cells, size), "because": _indexes(step.because, size)}
        for step in explanation.steps
    ]


def _impossible_line(explanation: Explanation) -> list[int]:
    cells = explanation.ending_cells if explanation.outcome == "contradiction" else []
    return _indexes(cells, len(explanation.rows))


def _indexes(cells: list[Cell], size: int) -> list[int]:
    return [row * size + column for row, column in cells]
