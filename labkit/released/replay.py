"""Recording a three-in-a-row solver, without naming the lab."""

from collections.abc import Sequence
from pathlib import Path

from labkit.lab import find_lab
from labkit.replay.page import Replay
from labkit.replay.record import demonstration


def record(rows: Sequence[str], name: str, solver: Path, label: str = "") -> Replay:
    return demonstration(find_lab("three-in-a-row"), rows, name, solver, label or solver.name)
