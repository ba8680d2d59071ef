"""The replay of a three-in-a-row board solved by hand."""

from labkit.labs.three_in_a_row.instructor.explain import Cell, Explanation
from labkit.labs.three_in_a_row.rows import Rows
from labkit.replay.page import Replay


def by_hand(rows: Rows, name: str, explanation: Explanation) -> Replay:
    """Return the replay of an explanation of this board."""

    def indexes(cells: list[Cell]) -> list[int]:
        return [row * len(rows) + column for row, column in cells]

    reasons: list[dict[str, object]] = [
        {**vars(step), "cells": indexes(step.cells), "because": indexes(step.because)}
        for step in explanation.steps
    ]
    tone = {"solved": "good", "stuck": "plain", "contradiction": "bad"}[explanation.outcome]
    return Replay(
        name,
        "Solving by hand, without a guess",
        "-BW",
        "".join(rows),
        explanation.ending,
        tone,
        reasons=reasons,
        ending_cells=indexes(explanation.ending_cells) if tone == "bad" else [],
    )
